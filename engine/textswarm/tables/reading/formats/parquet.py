"""Parquet files."""

from collections.abc import Iterator

import pyarrow as pa

from textswarm.tables.reading.cells import flatten
from textswarm.tables.reading.grid import Parsed, gather_records
from textswarm.tables.reading.options import Limits, ReadOptions
from textswarm.tables.reading.sources import damaged

_MARK = b"PAR1"
_BATCH_ROWS = 256  # few, since each row may unpack a long value that is stored once


def recognises(data: bytes) -> bool:
    return data.startswith(_MARK) and (data.endswith(_MARK) or b"\0" in data[:1000])


def read(data: bytes, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    from pyarrow import parquet

    def records(source: parquet.ParquetFile) -> Iterator[dict[str, str]]:
        size = 0
        for batch in source.iter_batches(_BATCH_ROWS):
            limits.check_unpacked(name, size := size + batch.nbytes)
            yield from map(flatten, batch.to_pylist())

    try:
        source = parquet.ParquetFile(pa.BufferReader(data))
        limits.check_rows(name, source.metadata.num_rows)
        groups = map(source.metadata.row_group, range(source.num_row_groups))
        limits.check_unpacked(name, sum(group.total_byte_size for group in groups))
        return Parsed(gather_records(records(source), name, limits))
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise damaged(name) from error
