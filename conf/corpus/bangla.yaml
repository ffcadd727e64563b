_target_: ser_transfer.corpora.Release
title: BanglaSER
licence: CC BY 4.0
credit: BanglaSER, Mendeley Data t9h6p943xy, 2022
obtain: https://data.mendeley.com/datasets/t9h6p943xy
expected: {utterances: 1467, speakers: 34}
language: Bangla
age: adults
content: fixed
emotion_type: acted
environment: phones and laptops

# 03-01-03-02-01-02-15.wav: the third field is the emotion, and the last the actor
pattern: '\d\d-\d\d-(?P<label>\d\d)-\d\d-\d\d-\d\d-(?P<speaker>\d\d)'
codes:
  label: {"01": happiness, "02": sadness, "03": anger, "04": surprise, "05": neutral}
