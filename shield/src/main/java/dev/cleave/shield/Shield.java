package dev.cleave.shield;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a trusted class that wraps what {@code [shields]} in {@code cleave.toml} attaches it to. It
 * reaches that through {@link Shielded}. The build checks each attachment against these elements.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Shield {
  /** It wraps a class that has one of these supertypes, each by its binary name. */
  String[] types() default {};

  /**
   * It wraps a method that has one of these lists of parameters, such as {@code "byte[], int"} or
   * {@code "java.lang.String"}.
   */
  String[] parameters() default {};
}
