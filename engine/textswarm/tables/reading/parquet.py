"""Parquet files."""

from collections.abc import Iterator

import pyarrow as pa

from textswarm.tables.reading.cells import flatten
from textswarm.tables.reading.grid import Parsed, gather_records
from textswarm.tables.reading.options import Limits
from textswarm.tables.reading.sources import NamedBytes, damaged

_MARK = b"PAR1"
_BATCH_ROWS = 256  # few, since each row may unpack a long value that is stored once


def is_parquet(file: NamedBytes) -> bool:
    return file.data.startswith(_MARK) and (file.data.endswith(_MARK) or b"\0" in file.data[:1000])


def read_parquet(file: NamedBytes, limits: Limits) -> Parsed:
    from pyarrow import parquet

    def records(source: parquet.ParquetFile) -> Iterator[dict[str, str]]:
        size = 0
        for batch in source.iter_batches(_BATCH_ROWS):
            limits.check_unpacked(file.name, size := size + batch.nbytes)
            yield from map(flatten, batch.to_pylist())

    try:
        source = parquet.ParquetFile(pa.BufferReader(file.data))
        limits.check_rows(file.name, source.metadata.num_rows)
        groups = map(source.metadata.row_group, range(source.num_row_groups))
        limits.check_unpacked(file.name, sum(group.total_byte_size for group in groups))
        return Parsed(gather_records(records(source), file.name, limits))
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise damaged(file.name) from error
