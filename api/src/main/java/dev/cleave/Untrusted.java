package dev.cleave;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a class, statics included, on the host. Trusted code gets a proxy of the same name, and its
 * calls leave the enclave. Whatever it passes, the host sees, and the host may lie in every reply.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Untrusted {}
