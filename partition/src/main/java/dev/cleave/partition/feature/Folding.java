package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Atom;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Invocation;
import dev.cleave.partition.closure.Types;
import dev.cleave.partition.closure.Value;
import dev.cleave.partition.read.Program;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * Gives small methods a result for each call, where the analysis would join those of all callers.
 */
final class Folding implements Feature {
  private static final String STRING = "java/lang/String";
  private static final String CLASS = "java/lang/Class";

  private final Analysis analysis;
  private final Types types;

  Folding(Analysis analysis) {
    this.analysis = analysis;
    types = analysis.types;
  }

  @Override
  public void start() {
    analysis.onCall(
        "java/util/Objects", "requireNonNull", (call, _) -> call.operand(0).withNull(false));
    analysis.onCall(
        CLASS,
        "cast|asSubclass",
        (call, _) -> call.operand(call.callee().name().equals("cast") ? 1 : 0));
    analysis.onCall(
        Program.OBJECT,
        "clone",
        (call, result) ->
            call.operand(0).atoms().stream().allMatch(atom -> atom.type.isArray())
                ? call.operand(0).withNull(false)
                : result);
    analysis.onCall(
        Program.OBJECT,
        "getClass",
        (call, _) ->
            call.operand(0).atoms().stream().map(this::classOf).reduce(Value.NONE, types::join));
    analysis.onCall(
        CLASS, "getPrimitiveClass", (call, result) -> unary(call, result, types::literal));
    analysis.onCall(
        CLASS,
        "getName",
        (call, result) -> unary(call, result, name -> types.text(name.replace('/', '.'))));
    // The enclave's JVM is started without -ea.
    analysis.onCall(
        CLASS,
        "desiredAssertionStatus",
        (call, result) -> call.isFromInput() ? result : Value.of(0));
    analysis.onCall(STRING, "intern|toString", (call, _) -> call.operand(0).withNull(false));
    analysis.onCall(
        STRING, "isEmpty", (call, result) -> unary(call, result, text -> of(text.isEmpty())));
    analysis.onCall(
        STRING, "length", (call, result) -> unary(call, result, text -> Value.of(text.length())));
    analysis.onCall(
        STRING,
        "hashCode",
        (call, result) -> unary(call, result, text -> Value.of(text.hashCode())));
    analysis.onCall(
        STRING, "trim", (call, result) -> unary(call, result, text -> types.text(text.trim())));
    analysis.onCall(STRING, "equals", (call, result) -> compare(call, result, String::equals));
    analysis.onCall(
        STRING,
        "equalsIgnoreCase",
        (call, result) -> compare(call, result, String::equalsIgnoreCase));
    analysis.onCall(
        "java/lang/Boolean",
        "parseBoolean",
        (call, result) ->
            types.join(
                call.operand(0).isNullable() ? of(false) : Value.NONE,
                unary(call, result, text -> of(Boolean.parseBoolean(text)))));
  }

  private Value classOf(Atom object) {
    boolean known = object.sort != Atom.Sort.CONE && !object.type.isGenerated();
    return known ? types.literal(object.type.name) : Value.of(types.named(CLASS).exact);
  }

  private static Value of(boolean truth) {
    return Value.of(truth ? 1 : 0);
  }

  private Value unary(Invocation call, Value otherwise, Function<String, Value> fold) {
    return call.operand(0).isKnown()
        ? call.operand(0).constants().stream().map(fold).reduce(Value.NONE, types::join)
        : otherwise;
  }

  private Value compare(Invocation call, Value otherwise, BiPredicate<String, String> test) {
    Value other = call.operand(1);
    Value onNull = other.isNullable() ? of(false) : Value.NONE;
    if (other.atoms().isEmpty()) {
      return onNull;
    }
    return other.isKnown()
        ? unary(
            call,
            otherwise,
            text ->
                other.constants().stream()
                    .map(second -> of(test.test(text, second)))
                    .reduce(onNull, types::join))
        : otherwise;
  }
}
