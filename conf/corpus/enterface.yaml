_target_: ser_transfer.corpora.Release
title: eNTERFACE
licence: its own, for research
credit: Martin, Kotsia, Macq and Pitas, 2006
obtain: the results of the eNTERFACE'05 workshop, project 2, at enterface.net
# Deng (2016) counts 1,277 utterances of 42 speakers.
expected: {utterances: 1287, speakers: 43}
language: English
age: adults
content: fixed
emotion_type: acted
environment: normal

# subject 19/anger/sentence 4/s19_an_4.avi. The folders are reliable; the file names are not.
pattern: 'subject[ _]?(?P<speaker>\d+)/(?P<label>[a-z]+)/(sentence[ _]?(?P<sentence>\d+)/)?[^/]+'
columns: {id: '{speaker}/{label}/{sentence}/{stem}'}
leave_out: {subject 6 is not cut into sentences: 'subject[ _]?6/[a-z]+/[^/]+$'}
