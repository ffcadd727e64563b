# A copy of each result in MLflow: on MLFLOW_TRACKING_URI if it is set, else in `database`.
_target_: ser_transfer.report.tracking.MLflow
