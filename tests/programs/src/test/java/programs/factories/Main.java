package programs.factories;

import dev.cleave.Trusted;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A private constructor is reachable through a factory and through a neutral nested builder. */
public final class Main {
  public static void main(String[] args) {
    Policy standard = Policy.standard();
    Policy.Builder builder = new Policy.Builder().minimum(4).forbid("1234");
    Policy lax = builder.build();
    Policy stricter = builder.forbid("abcd").build();
    Policy derived = standard.toBuilder().minimum(2).build();

    for (Policy policy : List.of(standard, lax, stricter, derived)) {
      System.out.println(
          Stream.of("ab", "1234", "abcd", "password", "long enough")
              .filter(policy::accepts)
              .toList());
    }
  }
}

@Trusted
final class Policy {
  private final int minimum;
  private final List<String> forbidden;

  private Policy(Builder builder) {
    minimum = builder.minimum;
    forbidden = List.copyOf(builder.forbidden);
  }

  static Policy standard() {
    return new Builder().minimum(8).forbid("password").build();
  }

  boolean accepts(String password) {
    return password.length() >= minimum && !forbidden.contains(password);
  }

  Builder toBuilder() {
    Builder builder = new Builder().minimum(minimum);
    builder.forbidden.addAll(forbidden);
    return builder;
  }

  static final class Builder {
    private final List<String> forbidden = new ArrayList<>();
    private int minimum;

    Builder minimum(int length) {
      minimum = length;
      return this;
    }

    Builder forbid(String password) {
      forbidden.add(password);
      return this;
    }

    Policy build() {
      return new Policy(this);
    }
  }
}
