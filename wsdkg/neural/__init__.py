"""Contextual word vectors from a multilingual transformer, on ONNX Runtime."""

from wsdkg.neural.encoder import Encoder, Text

__all__ = ["Encoder", "Text"]
