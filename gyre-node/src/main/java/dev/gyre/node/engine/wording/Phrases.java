package dev.gyre.node.engine.wording;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages that need little more than a change of words. */
final class Phrases {
  /**
   * Each line is GraalJS's message, perhaps after the built-in that raises it, and under it V8's.
   * There {@code $1} is what the first {@code %} stood for, {@code $f} the built-in's name, {@code
   * $t} its receiver, and {@code $a} and {@code $b} its first two arguments.
   */
  private static final String TABLE =
      """
      Cannot set property '%' of %
        Cannot set properties of $2 (setting '$1')
      Cannot delete property "%" of undefined
        Cannot convert undefined or null to object
      Cannot delete property "%" of null
        Cannot convert undefined or null to object
      Cannot delete property "%" of sealed array
        Cannot delete property '$1' of [object Array]
      "%" is not a configurable property
        Cannot delete property '$1' of #<Object>
      Object.defineProperty|Cannot add new property "%" to non-extensible %
        Cannot define property $1, object is not extensible
      Cannot add new property "%" to non-extensible %
        Cannot add property $1, object is not extensible
      Cannot add new property % to non-extensible %
        Cannot add property $1, object is not extensible
      Cannot set property #% of % which has only a getter
        '#$1' was defined without a setter
      Cannot get property #% of % which has only a setter
        '#$1' was defined without a getter
      Cannot % private member % whose class did not declare it.
        Cannot $1 private member $2 whose class did not declare it
      Duplicate private member %.
        Cannot initialize $1 twice on the same object
      Right-hand-side of instanceof is %
        Right-hand side of 'instanceof' is $1
      Map|Iterator result % is not an object
        Iterator value $1 is not an entry object
      Object.fromEntries|Iterator result % is not an object
        Iterator value $1 is not an entry object
      Object.fromEntries|Cannot convert undefined or null to object: %
        undefined is not iterable
      Cannot convert undefined or null to object: %
        Cannot convert undefined or null to object
      The comparison function must be either a function or undefined
        The comparison function must be either a function or undefined: $a
      Function.prototype.apply|% is not an Object
        CreateListFromArrayLike called on non-object
      Function.prototype.bind|% is not a function
        Bind must be called on a function
      Function.prototype.toString|% is not a function
        $f requires that 'this' be a Function
      % is not a Number
        $f requires that 'this' be a Number
      called on non-object
        $f called on non-object
      Map expected
        Method $f called on incompatible receiver $t
      Set expected
        Method $f called on incompatible receiver $t
      WeakMap expected
        Method $f called on incompatible receiver $t
      WeakSet expected
        Method $f called on incompatible receiver $t
      incompatible receiver: %
        Method $f called on incompatible receiver $t
      % is not a RegExp
        Method $f called on incompatible receiver $t
      not a Date object
        this is not a Date object.
      cannot create promise: executor not callable
        Promise resolver $a is not a function
      Constructor Promise requires 'new'
        Promise constructor cannot be invoked without 'new'
      self resolution!
        Chaining cycle detected for promise #<Promise>
      cannot construct a Symbol
        Symbol is not a constructor
      super() called twice
        Super constructor may only be called once
      generator is already executing
        Generator is already running
      Proxy|% expected to be an object
        Cannot create proxy with a non-object as target or handler
      Invalid property. A property cannot both have accessors and be writable or have a value
        Invalid property descriptor. Cannot both specify accessors and a value or writable \
      attribute, #<Object>
      Object.freeze|Cannot redefine a property of an object with external array elements
        Cannot freeze array buffer views with elements
      Cannot convert a BigInt value to a number.
        Cannot convert a BigInt value to a number
      Cannot convert % to a BigInt.
        Cannot convert $1 to a BigInt
      Cannot mix BigInt and other types, use explicit conversions.
        Cannot mix BigInt and other types, use explicit conversions
      BigInt|BigInt out of range
        The number $a cannot be converted to a BigInt because it is not an integer
      cannot stringify objects nested that deep
        Maximum call stack size exceeded
      spreaded function argument count exceeds limit
        Maximum call stack size exceeded
      ArrayBuffer|index is %
        Invalid array buffer length
      DataView|Not an ArrayBuffer
        First argument to DataView constructor must be an ArrayBuffer
      index + elementSize > viewLength
        Offset is outside the bounds of the DataView
      buffer.byteLength of % should be a multiple of %
        byte length of $1 should be a multiple of $2
      length < 0
        Start offset $b is outside the bounds of the buffer
      out of bounds
        offset is out of bounds
      Array.prototype.with|invalid index
        Invalid index : $a
      illegal repeat count
        Invalid count value: $a
      Only global regexps allowed
        $f called with a non-global RegExp argument
      Regular expression passed to matchAll() is missing 'g' flag.
        $f called with a non-global RegExp argument
      toFixed() fraction digits need to be in range 0-100
        toFixed() digits argument must be between 0 and 100
      toExponential() fraction digits need to be in range 0-100
        toExponential() argument must be between 0 and 100
      toString() expects radix in range 2-36
        toString() radix argument must be between 2 and 36
      time value is not a finite number
        Invalid time value
      Provided date is not in valid range.
        Invalid time value
      Invalid time zone %
        Invalid time zone specified: $1
      Language tag is not well-formed: %
        Incorrect locale information provided
      Currency can not be undefined when style is "currency".
        Currency code is required with currency style.
      Currency, %, is not well formed.
        Invalid currency code : $1
      Cannot use import.meta outside a module
        Cannot use 'import.meta' outside a module
      Cannot use for await outside async functions
        Unexpected reserved word
      Variable "%" has already been declared
        Identifier '$1' has already been declared
      Missing assignment to constant "%"
        Missing initializer in const declaration
      Missing assignment in destructuring declaration
        Missing initializer in destructuring declaration
      Missing space after numeric literal
        Invalid or unexpected token
      Invalid left side value of % loop
        Invalid left-hand side in for-loop
      Invalid shorthand property name initializer in object literal
        Invalid shorthand property initializer
      unexpected node in AssignmentPattern: %
        Invalid destructuring assignment target
      Export '%' is not defined
        Export '$1' is not defined in module
      Invalid return statement
        Illegal return statement
      Illegal continue statement
        Illegal continue statement: no surrounding iteration statement
      Undefined Label "%"
        Undefined label '$1'
      Duplicate Label "%"
        Label '$1' has already been declared
      Class contains more than one constructor
        A class may only have one constructor
      Switch already has default case
        More than one default clause in switch statement
      new.target expression is only allowed in functions
        new.target expression is not allowed here
      Expected statement but found let declaration
        Lexical declaration cannot appear in a single-statement context
      property name __proto__ appears more than once in object literal
        Duplicate __proto__ fields are not allowed in object literals
      "%" cannot be used as % in strict mode
        Unexpected eval or arguments in strict mode
      "with" statement cannot be used in strict mode
        Strict mode code may not include a with statement
      cannot use octal value in strict mode
        Octal literals are not allowed in strict mode.
      cannot use octal escapes in strict mode
        Octal escape sequences are not allowed in strict mode.
      cannot delete identifier "%" in strict mode
        Delete of an unqualified identifier in strict mode.
      strict mode function cannot have duplicate parameter name "%"
        Duplicate parameter name not allowed in this context
      """;

  private static final List<String> LINES = TABLE.lines().toList();

  private Phrases() {}

  static @Nullable String reword(Fault fault) {
    String builtin = fault.builtin();
    for (int i = 0; i < LINES.size(); i += 2) {
      String line = LINES.get(i);
      int bar = line.indexOf('|');
      boolean applies = bar < 0 || (bar == builtin.length() && line.startsWith(builtin));
      String[] parts = applies ? fault.match(line.substring(bar + 1)) : null;
      if (parts != null) {
        return fill(LINES.get(i + 1).strip(), parts, fault);
      }
    }
    return null;
  }

  /** Returns null if the words need a built-in's call, and that is not known. */
  private static @Nullable String fill(String form, String[] parts, Fault fault) {
    StringBuilder words = new StringBuilder();
    int from = 0;
    for (int at = form.indexOf('$'); at >= 0; at = form.indexOf('$', from)) {
      char blank = form.charAt(at + 1);
      if (Character.isLetter(blank) && fault.builtin().isEmpty()) {
        return null;
      }
      String filling =
          switch (blank) {
            case 'f' -> fault.builtin().replaceFirst("(.+\\.)get ", "get $1");
            case 't' -> Shown.value(fault.receiver());
            case 'a', 'b' -> Shown.value(fault.argument(blank - 'a'));
            default -> parts[blank - '1'];
          };
      words.append(form, from, at).append(filling);
      from = at + 2;
    }
    return words.append(form, from, form.length()).toString();
  }
}
