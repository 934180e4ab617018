"""Validate and summarise archives on Spark, with one task for each shard of each archive.

    spark-submit examples/spark_shards.py --shards 8 --output out/ january.pgn february.pgn

Every executor needs `scoresheet` on its PATH, and the archives and the output folder under the
same paths. The output folder gets findings.jsonl, stats.json and a Parquet table in games/.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from pyspark.sql import SparkSession


def scoresheet(*arguments: str | Path) -> int:
    """Return 1 if the games have errors, and raise if the job could not be done."""
    done = subprocess.run(["scoresheet", "--quiet", *arguments], check=False)
    if done.returncode not in (0, 1):
        done.check_returncode()
    return done.returncode


def work(name: str, archive: Path, shard: str, output: Path) -> int:
    """Each file appears only when it is complete, so Spark may safely run a task twice."""
    part = ("--shard", shard, "--threads", "1", archive)
    scoresheet("stats", *part, "-o", output / "parts" / f"{name}.json")
    scoresheet("export", "games", *part, "-o", output / "games" / f"{name}.parquet")
    findings = output / "parts" / f"{name}.jsonl"
    return scoresheet("validate", "--format", "jsonl", *part, "-o", findings)


def main() -> int:
    parser = argparse.ArgumentParser(description="Validate and summarise archives on Spark.")
    parser.add_argument("archives", nargs="+", type=Path)
    parser.add_argument("--shards", type=int, default=4, help="for each archive")
    parser.add_argument("--output", type=Path, required=True, help="a new folder")
    options = parser.parse_args()
    output = options.output.resolve()
    for folder in ("parts", "games"):
        (output / folder).mkdir(parents=True)

    tasks = [
        (f"{index:05}-{shard:05}", archive.resolve(), f"{shard}/{options.shards}", output)
        for index, archive in enumerate(options.archives)
        for shard in range(1, options.shards + 1)
    ]
    spark = SparkSession.builder.appName("scoresheet").getOrCreate()
    statuses = spark.sparkContext.parallelize(tasks, len(tasks)).map(lambda task: work(*task))
    status: int = max(statuses.collect())

    parts = output / "parts"
    scoresheet("stats", "--merge", *sorted(parts.glob("*.json")), "-o", output / "stats.json")
    with (output / "findings.jsonl").open("wb") as findings:
        findings.writelines(part.read_bytes() for part in sorted(parts.glob("*.jsonl")))
    games = spark.read.parquet(str(output / "games"))
    games.groupBy("variant", "valid").count().orderBy("variant", "valid").show()
    return status


if __name__ == "__main__":
    sys.exit(main())
