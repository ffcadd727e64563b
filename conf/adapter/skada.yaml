# Any of skada's, by its path: adapter=skada.CORALAdapter. By this name, exact optimal transport.
_target_: skada.OTMappingAdapter
