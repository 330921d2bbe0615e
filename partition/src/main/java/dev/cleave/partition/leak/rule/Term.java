package dev.cleave.partition.leak.rule;

import java.util.List;
import java.util.stream.Stream;

/** One side of a flow. */
public sealed interface Term {
  /** The receiver is 0, and the arguments count from 1 in a static method too. */
  record Operand(int number) implements Term {}

  record Named(String name) implements Term {}

  /** {@code key} is one of {@code * ^ %}. */
  record Slot(Term holder, char key) implements Term {}

  /** {@code sign} is one of {@code ~ = # $ ? ! @ +}. None of them passes objects. */
  record View(char sign, Term of) implements Term {}

  record Call(Term function, List<Term> arguments) implements Term {}

  /** This term and all within it. */
  default Stream<Term> parts() {
    return Stream.concat(
        Stream.of(this),
        switch (this) {
          case Operand _, Named _ -> Stream.empty();
          case Slot(Term holder, char _) -> holder.parts();
          case View(char _, Term of) -> of.parts();
          case Call(Term function, List<Term> arguments) ->
              Stream.concat(function.parts(), arguments.stream().flatMap(Term::parts));
        });
  }

  default boolean is(String name) {
    return this instanceof Named named && named.name().equals(name);
  }
}
