# Any of skada's, by its path: adapter=skada.CORALAdapter. By this name, linear optimal transport.
_target_: skada.LinearOTMappingAdapter
