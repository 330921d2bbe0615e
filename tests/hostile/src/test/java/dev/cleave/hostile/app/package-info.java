/** The application under test. Its {@code Main} is never run: it decides the profiles. */
package dev.cleave.hostile.app;
