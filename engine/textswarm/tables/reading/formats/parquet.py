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
            # By way of its shortest spelling, a float32's 0.1 stays 0.1.
            for kind in (pa.string(), pa.float64()):
                batch = batch.cast(pa.schema(_retyped(field, kind) for field in source.schema_arrow))
            yield from map(flatten, batch.to_pylist())

    try:
        source = parquet.ParquetFile(pa.BufferReader(data))
        limits.check_rows(name, source.metadata.num_rows)
        groups = map(source.metadata.row_group, range(source.num_row_groups))
        limits.check_unpacked(name, sum(group.total_byte_size for group in groups))
        return Parsed(gather_records(records(source), name, limits))
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise damaged(name) from error


def _retyped(field: pa.Field, kind: pa.DataType) -> pa.Field:
    """With `kind` in place of every float32 within it."""
    own = field.type
    if pa.types.is_struct(own):
        return field.with_type(pa.struct([_retyped(part, kind) for part in own]))
    if pa.types.is_list(own) or pa.types.is_large_list(own) or pa.types.is_fixed_size_list(own):
        return field.with_type(pa.large_list(_retyped(own.value_field, kind)))
    return field.with_type(kind) if pa.types.is_float32(own) else field
