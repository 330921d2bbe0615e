package dev.cleave.e2e;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A test that builds images of its own, at ten seconds or more each. */
@java.lang.annotation.Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(
    named = "thorough",
    matches = "true",
    disabledReason = "images of their own take minutes; ./check -Dthorough and CI run it")
@interface Thorough {}
