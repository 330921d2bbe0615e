package dev.cleave;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a field, a parameter or a method's result as secret, with all that it holds. The build
 * fails if it, or anything computed from it, can leave the enclave other than through {@link
 * Enclave#declassify(Object)}, a signature, sealing or encryption.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.PARAMETER, ElementType.METHOD})
public @interface Secret {}
