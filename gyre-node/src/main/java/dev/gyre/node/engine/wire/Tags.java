package dev.gyre.node.engine.wire;

import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.array.TypedArrayFactory;
import java.util.List;

/** The bytes that say what follows them. */
final class Tags {
  static final int FORMAT = 15;
  static final int VERSION = 0xFF;
  static final int PADDING = 0;
  static final int COUNT = '?';

  static final int UNDEFINED = '_';
  static final int NULL = '0';
  static final int TRUE = 'T';
  static final int FALSE = 'F';
  static final int INT32 = 'I';
  static final int UINT32 = 'U';
  static final int DOUBLE = 'N';
  static final int BIGINT = 'Z';
  static final int UTF8 = 'S';
  static final int LATIN1 = '"';
  static final int UTF16 = 'c';

  static final int SEEN = '^';
  static final int OBJECT = 'o';
  static final int OBJECT_END = '{';
  static final int SPARSE = 'a';
  static final int SPARSE_END = '@';
  static final int DENSE = 'A';
  static final int DENSE_END = '$';
  static final int HOLE = '-';
  static final int MAP = ';';
  static final int MAP_END = ':';
  static final int SET = '\'';
  static final int SET_END = ',';
  static final int DATE = 'D';
  static final int REGEXP = 'R';
  static final int BOXED_TRUE = 'y';
  static final int BOXED_FALSE = 'x';
  static final int BOXED_NUMBER = 'n';
  static final int BOXED_BIGINT = 'z';
  static final int BOXED_STRING = 's';
  static final int HOST = '\\';

  static final int BUFFER = 'B';
  static final int RESIZABLE_BUFFER = '~';
  static final int TRANSFERRED_BUFFER = 't';
  static final int SHARED_BUFFER = 'u';
  static final int VIEW = 'V';
  static final int DATA_VIEW = '?';
  static final int TRACKS_LENGTH = 1;
  static final int IS_OVER_RESIZABLE = 2;

  static final int ERROR = 'r';
  static final int MESSAGE = 'm';
  static final int STACK = 's';
  static final int CAUSE = 'c';
  static final int ERROR_END = '.';

  /** The flags of a regular expression, from the lowest bit. */
  static final String REGEXP_FLAGS = "gimyusldv";

  static final String ERROR_TAGS = "ERFSTU";
  static final List<JSErrorType> ERRORS =
      List.of(
          JSErrorType.EvalError,
          JSErrorType.RangeError,
          JSErrorType.ReferenceError,
          JSErrorType.SyntaxError,
          JSErrorType.TypeError,
          JSErrorType.URIError);

  static final String VIEW_TAGS = "bBCwWdDhfFqQ";
  static final List<TypedArrayFactory> VIEWS =
      List.of(
          TypedArrayFactory.Int8Array,
          TypedArrayFactory.Uint8Array,
          TypedArrayFactory.Uint8ClampedArray,
          TypedArrayFactory.Int16Array,
          TypedArrayFactory.Uint16Array,
          TypedArrayFactory.Int32Array,
          TypedArrayFactory.Uint32Array,
          TypedArrayFactory.Float16Array,
          TypedArrayFactory.Float32Array,
          TypedArrayFactory.Float64Array,
          TypedArrayFactory.BigInt64Array,
          TypedArrayFactory.BigUint64Array);

  private Tags() {}
}
