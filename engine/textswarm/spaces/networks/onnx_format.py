"""The few parts of an ONNX file that are read or written here, and the session that runs one.

The `onnx` package would serve, but importing it takes as long as reading a thousand texts.
"""

import os
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Each field's number and type in onnx.proto. A star marks a list.
_SCHEMA = {
    "Attribute": "1 name string, 2 f float, 3 i int64, 8 *ints int64, 20 type int32",
    "Node": "1 *input string, 2 *output string, 3 name string, 4 op_type string, 5 *attribute Attribute, "
    "7 domain string",
    "Tensor": "1 *dims int64, 2 data_type int32, 4 *float_data float, 5 *int32_data int32, 8 name string, "
    "9 raw_data bytes",
    "TensorType": "1 elem_type int32",
    "Type": "1 tensor_type TensorType",
    "Value": "1 name string, 2 type Type",
    "Graph": "1 *node Node, 2 name string, 5 *initializer Tensor, 11 *input Value, 12 *output Value",
    "Operators": "1 domain string, 2 version int64",
    "Model": "1 ir_version int64, 7 graph Graph, 8 *opset_import Operators",
}
_DTYPES: dict[int, Any] = {1: np.dtype("<f4"), 2: np.dtype("u1"), 3: np.dtype("i1"), 7: np.dtype("<i8")}
_TYPE_CODES = {dtype: code for code, dtype in _DTYPES.items()}
_ATTRIBUTES = {float: ("f", 1), int: ("i", 2), list: ("ints", 7)}
MICROSOFT = "com.microsoft"  # the domain of onnxruntime's own operators


class Graph:
    """A network being written. Values go by name, and an array stands for itself."""

    def __init__(self, **inputs: type):
        operators = [{"domain": "", "version": 17}, {"domain": MICROSOFT, "version": 1}]
        self._model = _model_type()(ir_version=8, opset_import=operators, graph={"name": "network"})
        for name, dtype in inputs.items():
            self._model.graph.input.add(**_value(name, dtype))

    def __call__(self, operator: str, *inputs: Any, domain: str = "", **attributes: Any) -> str:
        """Add a step, and return the name of its result."""
        result = f"step{len(self._model.graph.node)}"
        names = [value if isinstance(value, str) else self._constant(np.asarray(value)) for value in inputs]
        node = self._model.graph.node.add(op_type=operator, domain=domain, input=names, output=[result])
        for name, value in attributes.items():
            field, code = _ATTRIBUTES[type(value)]
            node.attribute.add(name=name, type=code, **{field: value})
        return result

    def finished(self, *outputs: str) -> bytes:
        for output in outputs:
            self._model.graph.output.add(**_value(output, np.float32))
        return self._model.SerializeToString()

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._model.graph.initializer)}"
        self._model.graph.initializer.add(
            name=name, dims=array.shape, data_type=_TYPE_CODES[array.dtype], raw_data=array.tobytes()
        )
        return name


def parsed(content: bytes) -> tuple[list[Any], dict[str, NDArray[Any]]]:
    """A file's steps, and its weights by name."""
    graph = _model_type().FromString(content).graph
    return list(graph.node), {tensor.name: _array(tensor) for tensor in graph.initializer}


def session(network: bytes | os.PathLike[str]) -> Any:
    """It works on one thread, and several threads may call it at once."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read as onnxruntime loads, or else it stores a device id
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would plan anew for every shape of batch
    # Measured: the fused step is several times slower than the two that it replaces.
    return onnxruntime.InferenceSession(
        network, options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )


def _value(name: str, dtype: type) -> dict[str, Any]:
    return {"name": name, "type": {"tensor_type": {"elem_type": _TYPE_CODES[np.dtype(dtype)]}}}


def _array(tensor: Any) -> NDArray[Any]:
    dtype, raw = _DTYPES[tensor.data_type], tensor.raw_data
    values = np.frombuffer(raw, dtype) if raw else np.array(tensor.float_data or tensor.int32_data, dtype)
    return values.reshape(tuple(tensor.dims))


@cache
def _model_type() -> Any:
    from google.protobuf import descriptor_pb2, message_factory

    file = descriptor_pb2.FileDescriptorProto(name="onnx_parts.proto")
    for message, fields in _SCHEMA.items():
        declared = file.message_type.add(name=message)
        for number, name, kind in map(str.split, fields.split(",")):
            declared.field.add(
                name=name.lstrip("*"),
                number=int(number),
                label="LABEL_REPEATED" if name.startswith("*") else "LABEL_OPTIONAL",
                **({"type_name": kind} if kind in _SCHEMA else {"type": f"TYPE_{kind.upper()}"}),
            )
    return message_factory.GetMessages([file])["Model"]
