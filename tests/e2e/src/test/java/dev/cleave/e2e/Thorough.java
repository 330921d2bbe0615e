package dev.cleave.e2e;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A slow test: most build images of their own, at ten seconds or more each. */
@java.lang.annotation.Target({ElementType.METHOD, ElementType.TYPE})
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(
    named = "thorough",
    matches = "true",
    disabledReason = "the slow tests take minutes; ./check --all runs it")
@interface Thorough {}
