"""Reloads a mart every night by starting the Cloud Run job that examples/cloud-run-job deploys."""

from datetime import datetime, timedelta, timezone

from airflow import DAG
from airflow.providers.google.cloud.operators.cloud_run import CloudRunExecuteJobOperator

with DAG(
    dag_id="swapload_mart",
    schedule="0 2 * * *",
    start_date=datetime(2026, 1, 1, tzinfo=timezone.utc),
    catchup=False,
    # swapload would refuse a second run on the same tables.
    max_active_runs=1,
):
    CloudRunExecuteJobOperator(
        task_id="reload",
        project_id="my-project",
        region="us-central1",
        job_name="swapload",
        overrides={
            "container_overrides": [
                {
                    # A fixed date lets a retry after midnight resume the same run.
                    "args": [
                        "run",
                        "gs://my-bucket/jobs/mart.yaml",
                        "--date={{ ds }}",
                        "--resume",
                        "--log-format=json",
                    ]
                }
            ]
        },
        retries=2,
        retry_delay=timedelta(minutes=5),
    )
