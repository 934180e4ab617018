"""Validate and summarise archives on Spark, with one task for each shard of each archive.

    spark-submit examples/spark_shards.py --shards 8 --output out/ january.pgn february.pgn

Every executor needs the packages scoresheet and pyarrow, and the archives under the same paths.
The output folder gets two Parquet tables: games/ and findings/.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import pyarrow
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

import scoresheet

COLUMNS = ["file", "offset", "variant", "white", "black", "result", "plies", "valid"]


def games(tasks: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
    for task in (task for batch in tasks for task in batch.to_pylist()):
        rows = scoresheet.games(task["archive"], columns=COLUMNS, shard=task["shard"], threads=1)
        yield from pyarrow.RecordBatchReader.from_stream(rows)


def findings(archive: str, shard: str) -> Iterator[tuple[str, object, str, str]]:
    """A shard does not know its line numbers, so a game is named by its first byte."""
    for game in scoresheet.read(archive, shard=shard, threads=1):
        for finding in game.findings:
            yield game.file, game.field("offset"), finding.code, finding.message


def main() -> int:
    parser = argparse.ArgumentParser(description="Validate and summarise archives on Spark.")
    parser.add_argument("archives", nargs="+", type=Path)
    parser.add_argument("--shards", type=int, default=4, help="for each archive")
    parser.add_argument("--output", type=Path, required=True, help="a new folder")
    options = parser.parse_args()
    output = options.output.resolve()

    shards = [
        (str(archive.resolve()), f"{shard}/{options.shards}")
        for archive in options.archives
        for shard in range(1, options.shards + 1)
    ]
    spark = SparkSession.builder.appName("scoresheet").getOrCreate()
    tasks = spark.sparkContext.parallelize(shards, len(shards))

    schema = from_arrow_schema(pyarrow.schema(scoresheet.games([], columns=COLUMNS)))
    rows = spark.createDataFrame(tasks, "archive string, shard string").mapInArrow(games, schema)
    rows.write.parquet(str(output / "games"))
    found = tasks.flatMap(lambda task: findings(*task))
    table = spark.createDataFrame(found, "file string, offset long, code string, message string")
    table.write.parquet(str(output / "findings"))

    written = spark.read.parquet(str(output / "games"))
    written.groupBy("variant", "valid").count().orderBy("variant", "valid").show()
    return 0 if written.where("not valid").isEmpty() else 1


if __name__ == "__main__":
    sys.exit(main())
