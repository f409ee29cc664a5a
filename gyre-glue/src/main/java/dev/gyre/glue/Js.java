package dev.gyre.glue;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives JavaScript a method of a {@link Binding}, or the value of a final field.
 *
 * <table>
 *   <caption>How values cross</caption>
 *   <tr><th>Java<th>JavaScript
 *   <tr><td>boolean, int, long, double, String<td>boolean, number, string
 *   <tr><td>BigInteger<td>bigint
 *   <tr><td>ByteBuffer<td>in only: the memory of a view or a buffer
 *   <tr><td>byte[]<td>in: a copy of the same; out: an ArrayBuffer over the array
 *   <tr><td>an enum<td>a constant's name
 *   <tr><td>List, or varargs of Object<td>an array, or the rest of the arguments
 *   <tr><td>a record, or a Map with String keys<td>a plain object
 *   <tr><td>Callback, or a functional interface that returns nothing<td>in only: a function, which
 *       is called in the async context in which it was handed over
 *   <tr><td>Job<td>out only: its result, at once or to a callback that comes first
 *   <tr><td>JsError<td>out only: an Error
 *   <tr><td>Object<td>any value, unconverted; give it a {@link Ts} type
 *   <tr><td>any other class<td>a token, which JavaScript can only hand back
 *   <tr><td>null, where the type is Nullable<td>undefined
 * </table>
 *
 * <p>A {@code JsError} or an {@code IOException} that the method throws is thrown in JavaScript.
 */
@Target({ElementType.METHOD, ElementType.FIELD})
@Retention(RetentionPolicy.SOURCE)
public @interface Js {}
