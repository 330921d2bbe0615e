package programs.sealedcallbacks;

import dev.cleave.Trusted;
import java.util.function.Function;

/** Callbacks receive sealed trusted objects as themselves, through generics and bridge methods. */
public final class Main {
  @SuppressWarnings("ReferenceEquality") // Identity is the claim.
  public static void main(String[] args) {
    Term<Integer> sum = new Sum(new Literal(4), new Sum(Literal.ZERO, new Literal(3)));
    Printer printer = new Printer();
    System.out.println(sum.accept(printer) + " = " + sum.value());
    System.out.println(printer.literals + " literals");

    Term<Integer> zero = Literal.ZERO;
    System.out.println((zero.simplify() == Literal.ZERO) + " " + Literal.ZERO.simplify().value());
    System.out.println(sum.simplify().accept(printer) + " " + (sum.simplify() instanceof Literal));
    Function<Term<Integer>, String> describe =
        term -> (term == Literal.ZERO) + " " + term.getClass().getSimpleName() + " " + term.value();
    System.out.println(zero.show(describe) + ", " + sum.show(describe));
  }
}

interface Visitor<R> {
  R literal(Literal literal);

  R sum(Term<Integer> left, Term<Integer> right);
}

final class Printer implements Visitor<String> {
  int literals;

  @Override
  public String literal(Literal literal) {
    literals++;
    return literal.value().toString();
  }

  @Override
  public String sum(Term<Integer> left, Term<Integer> right) {
    return "(" + left.accept(this) + " + " + right.accept(this) + ")";
  }
}

@Trusted
abstract sealed class Term<T> permits Literal, Sum {
  abstract T value();

  abstract Term<T> simplify();

  abstract <R> R accept(Visitor<R> visitor);

  String show(Function<Term<T>, String> format) {
    return format.apply(this);
  }
}

@Trusted
final class Literal extends Term<Integer> {
  public static final Literal ZERO = new Literal(0);
  private final int value;

  Literal(int value) {
    this.value = value;
  }

  @Override
  Integer value() {
    return value;
  }

  @Override
  Literal simplify() {
    return this;
  }

  @Override
  <R> R accept(Visitor<R> visitor) {
    return visitor.literal(this);
  }
}

@Trusted
final class Sum extends Term<Integer> {
  private final Term<Integer> left;
  private final Term<Integer> right;

  Sum(Term<Integer> left, Term<Integer> right) {
    this.left = left;
    this.right = right;
  }

  @Override
  Integer value() {
    return left.value() + right.value();
  }

  @Override
  Literal simplify() {
    return new Literal(value());
  }

  @Override
  <R> R accept(Visitor<R> visitor) {
    return visitor.sum(left, right);
  }
}
