package programs.sealedtypes;

import dev.cleave.Trusted;
import java.util.List;

/** A value declared as a sealed interface arrives as the case that it is. */
public final class Main {
  public static void main(String[] args) {
    Algebra algebra = new Algebra();
    Term square = new Product(Variable.X, Variable.X);
    Term term = new Sum(List.of(square, new Product(new Constant(3), Variable.X), new Constant(7)));
    for (int order = 0; order < 3; order++) {
      System.out.println(term);
      System.out.println("at 5: " + term.at(5) + " " + algebra.evaluate(term, 5));
      term = algebra.derive(term);
    }
    System.out.println(algebra.derive(Variable.X) instanceof Leaf);
  }
}

sealed interface Term permits Leaf, Sum, Product {
  long at(long x);
}

sealed interface Leaf extends Term permits Constant, Variable {}

enum Variable implements Leaf {
  X;

  @Override
  public long at(long x) {
    return x;
  }
}

final class Constant implements Leaf {
  private final long value;

  Constant(long value) {
    this.value = value;
  }

  @Override
  public long at(long x) {
    return value;
  }

  @Override
  public String toString() {
    return Long.toString(value);
  }
}

record Sum(List<Term> terms) implements Term {
  @Override
  public long at(long x) {
    return terms.stream().mapToLong(term -> term.at(x)).sum();
  }
}

record Product(Term left, Term right) implements Term {
  @Override
  public long at(long x) {
    return left.at(x) * right.at(x);
  }
}

@Trusted
final class Algebra {
  long evaluate(Term term, long x) {
    return term.at(x);
  }

  Term derive(Term term) {
    if (term instanceof Sum sum) {
      return new Sum(sum.terms().stream().map(this::derive).toList());
    }
    if (term instanceof Product product) {
      return new Sum(
          List.of(
              new Product(derive(product.left()), product.right()),
              new Product(product.left(), derive(product.right()))));
    }
    return new Constant(term instanceof Variable ? 1 : 0);
  }
}
