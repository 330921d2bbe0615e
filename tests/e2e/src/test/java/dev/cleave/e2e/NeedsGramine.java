package dev.cleave.e2e;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIf;

/** Gramine is in no registry that CI reaches. */
@java.lang.annotation.Target({ElementType.METHOD, ElementType.TYPE})
@Retention(RetentionPolicy.RUNTIME)
@EnabledIf(
    value = "dev.cleave.e2e.SgxConformanceTest#hasGramine",
    disabledReason = "gramine-direct is not on the PATH; docs/sgx.md says how to install it")
@interface NeedsGramine {}
