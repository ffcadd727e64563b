_target_: ser_transfer.corpora.Release
title: ASVspoof 2019 LA
licence: ODC-By 1.0
credit: Todisco and others, 2019
obtain: LA.zip, through https://www.asvspoof.org/index2019.html
expected: {train: 25380, dev: 24844, eval: 71237}
speaker_table: true
# Enrolment lists name the attacked speakers of dev and eval by sex.
speaker_lists: 'ASVspoof2019\.LA\.asv\.\w+\.(?P<sex>female|male)\.trn\.txt'
language: English
age: adults

# ASVspoof2019_LA_train/flac/LA_T_1004644.flac, listed as: LA_0079 LA_T_1004644 - A01 spoof
pattern: 'LA_(?P<split>[TDE])_\d+'
ignore: '(^|/)(PA_|LA_[DE]_A)\w+\.'  # Physical access, and enrolment for speaker verification.
annotations:
  files: 'ASVspoof2019\.LA\.cm\.\w+\.tr[nl]\.txt'
  line: '(?P<speaker>\w+)\s+(?P<stem>\w+)\s+\S+\s+(?P<condition>\S+)\s+(?P<label>\w+)'
codes:
  split: {T: train, D: dev, E: eval}
  label: {bonafide: genuine}
  condition: {"-": "*"}
subsets:
  # The sizes of Campi (2021), Table 8.12. The thesis does not name its files.
  campi:
    balanced: {train: 127, dev: 77}
