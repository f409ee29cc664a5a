package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static dev.gyre.node.embed.Scripts.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Flow;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value crosses whole, or is refused with its place. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WholeValuesTest {
  record Person(String name, String greeting) {}

  record Visitor(String name, Optional<String> greeting) {}

  @AutoClose private final JsRuntime js = Scripts.builder().start();
  private final JsModule calls = js.module("./calls.js");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          new (class { a = 1; get b() { return this.a + 1 } m() {} })    | {a=1, b=2}
          new (class extends (class { get a() { return 1 } }) { b = 2 }) | {b=2, a=1}
          new (class { #a = 1; get a() { return this.#a } })             | {a=1}
          new (class { #a = 1; toJSON() { return [this.#a] } })          | [1]
          Object.defineProperty({}, 'a', { get: () => 1 })               | {a=1}
          Object.assign(Object.create({ a: 1 }), { b: 2 })               | {b=2, a=1}
          Object.assign(Object.create(null), { a: 1 })                   | {a=1}
          { secret: 1, toJSON: () => ({ a: 2 }) }                        | {a=2}
          Object.assign(new Map([[1, 2]]), { toJSON: () => 'hidden' })   | hidden
          new Proxy({ a: [1] }, {})                                      | {a=[1]}
          process.getBuiltinModule('vm').runInNewContext('new Set([1])') | [1]
          new Proxy([1], {})                                             | [1]
          [Object(1), Object('ab'), Object(false), Object(2n)]           | [1, ab, false, 2]
          new URL('http://a/b')                                          | http://a/b
          [1, , 3]                                                       | [1, null, 3]
          [NaN, -0, -Infinity]                                           | [NaN, -0.0, -Infinity]
          new Set([1, 'a'])                                              | [1, a]
          new Float64Array([1.5])                                        | [1.5]
          (function () { return arguments })(1, 2)                       | [1, 2]
          JSON.parse('{"__proto__": 1}')                                 | {__proto__=1}
          """)
  void crossesWhole(String source, String copy) {
    assertThat(evaluate(js, "return " + source).join()).hasToString(copy);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          new Blob(['a'])                                 | Blob
          /a/g                                            | RegExp
          new URLSearchParams('a=1')                      | URLSearchParams
          new WeakMap()                                   | WeakMap
          new WeakRef({})                                 | WeakRef
          new Intl.Collator()                             | Collator
          new AbortController()                           | AbortSignal
          new Date(NaN)                                   | invalid
          Object(Symbol())                                | symbol
          { [Symbol('key')]: 1 }                          | Symbol(key)
          new (class { a = 1; #b = 2 })                   | #b
          new (class Counter { next() {} })               | only methods
          new (class { get size() { return 1 } *[Symbol.iterator]() {} }) | items
          'a'.match(/a/)                                  | index
          Object.assign(new Map(), { label: 1 })          | label
          Object.assign(Buffer.alloc(1), { label: 1 })    | label
          new (class extends Set { #limit = 1 })          | #limit
          new Map([[null, 1], [undefined, 2]])            | same key
          new Map([[{}, 1], [{}, 2]])                     | same key
          """)
  void isRefusedWithItsPlace(String source, String named) {
    JsException refusal =
        (JsException) failureOf(evaluate(js, "return { at: [0, " + source + "] }"));

    assertThat(refusal.code()).hasValue("ERR_NOT_CONVERTIBLE");
    assertThat(refusal).hasMessageContainingAll("result.at[1]", named);
  }

  @Test
  void argumentOfAJavaFunctionIsRefusedInTheScript() {
    JavaFunction ignore = arguments -> null;

    assertThat(
            evaluate(js, "try { args[0](1, { a: /a/ }) } catch (e) { return e.message }", ignore)
                .join()
                .toString())
        .contains("arguments[1].a", "RegExp");
  }

  @Test
  void iteratorIsAPublisher() throws InterruptedException {
    Reader reader = Reader.of((Flow.Publisher<?>) evaluate(js, "return [1, 2].values()").join(), 3);

    assertThat(List.of(reader.signals.take(), reader.signals.take(), reader.signals.take()))
        .containsExactly(1, 2, "complete");
  }

  @Test
  void methodKeepsItsThis() {
    Map<?, ?> counter =
        (Map<?, ?>) evaluate(js, "return { n: 1, add() { return ++this.n } }").join();
    JsFunction add = (JsFunction) counter.get("add");
    JsFunction export = calls.get("ownName", JsFunction.class).join();

    assertThat(List.of(add.call(int.class).join(), add.call(int.class).join()))
        .containsExactly(2, 3);
    assertThat(export.call(String.class).join()).isEqualTo("calls");
  }

  @Test
  void oddValuesComeBackAsTheyWent() {
    for (Object value :
        List.of(
            Instant.ofEpochSecond(-1, 123_456_789),
            "half \ud83d",
            Map.of("__proto__", Map.of("a", 1)),
            Map.of(1, "a", 1.5, "b"),
            -0.0,
            Double.NaN)) {
      assertThat(calls.call("echo", Object.class, value).join()).isEqualTo(value);
    }
    assertThat(
            evaluate(js, "args[0].setTime(5); return args[0]", Instant.ofEpochSecond(0, 1)).join())
        .isEqualTo(Instant.ofEpochMilli(5));
  }

  @Test
  void javaValueThatWouldChangeIsRefusedAtTheCall() {
    for (Object value : List.of(Instant.MAX, Map.of(1, "a", 1L, "b"), Map.of('a', 1, "a", 2))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> calls.call("echo", Object.class, Map.of("at", value)))
          .withMessageContaining("arguments[0].at");
    }
  }

  @Test
  void typeThatWouldChangeAValueIsRefused() {
    assertThat(failureOf(calls.call("echo", Set.class, List.of(1, 1))))
        .hasMessageContaining("result[1]");
    assertThat(failureOf(calls.call("echo", float.class, 16_777_217)))
        .hasMessageContaining("16777217");
    assertThat(failureOf(calls.call("echo", float.class, 1e300))).hasMessageContaining("E300");
    assertThat(failureOf(calls.call("echo", double.class, Long.MAX_VALUE)))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(calls.call("echo", double.class, BigInteger.TWO.pow(70)).join()).isEqualTo(0x1p70);
    assertThat(calls.call("echo", float.class, 0.1).join()).isEqualTo(0.1f);
  }

  @Test
  void recordPicksItsFieldsButNotByAWrongName() {
    Map<String, String> misspelt = Map.of("name", "Ada", "greting", "Hello");

    assertThat(
            calls
                .call("echo", Person.class, Map.of("name", "Ada", "greeting", "Hi", "age", 1))
                .join())
        .isEqualTo(new Person("Ada", "Hi"));
    assertThat(calls.call("echo", Person.class, Map.of("name", "Ada")).join().greeting()).isNull();
    assertThat(failureOf(calls.call("echo", Person.class, misspelt)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("Person.greeting", "greting");
    assertThat(calls.call("echo", Visitor.class, misspelt).join().greeting()).isEmpty();
  }

  @Test
  void errorKeepsItsPropertiesAndCauseBothWays() {
    JsException error =
        (JsException)
            failureOf(
                evaluate(
                    js,
                    """
                    const error = new AggregateError([new Error('one')], 'all', { cause: new RangeError('why') });
                    throw Object.assign(error, { status: 404, pattern: /a/, self: error });"""));

    assertThat(error.properties()).containsEntry("status", 404).containsEntry("pattern", "/a/");
    assertThat(error.properties().get("errors").toString()).contains("one");
    assertThat(error.getCause()).hasMessage("RangeError: why");
    assertThat(
            evaluate(js, "const [e] = args; return [e.name, e.status, e.cause.message]", error)
                .join())
        .isEqualTo(List.of("AggregateError", 404, "why"));
    assertThat(((JsException) failureOf(evaluate(js, "throw { status: 1 }"))).properties())
        .containsEntry("value", Map.of("status", 1));
  }

  @Test
  void exceptionOfAJavaFunctionIsTheCauseWhenItComesBack() {
    IOException thrown = new IOException("down");
    JavaFunction fails =
        arguments -> {
          throw thrown;
        };

    assertThat(failureOf(evaluate(js, "args[0]()", fails)).getCause()).isSameAs(thrown);
  }
}
