package dev.cleave;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Moves a class, statics included, into the enclave. The host keeps a proxy of the same name, and
 * objects of the class cross the wall as references.
 *
 * <p>Its lambdas, inner classes and private static nested classes move with it. Its other static
 * nested types stay neutral unless they are marked too.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Trusted {
  /**
   * Whether an object is made again behind its proxy after the enclave has restarted, by the same
   * constructor or static method with the same arguments. What it had learnt since is lost.
   */
  boolean singleton() default false;
}
