package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;

/** What a finished process did. */
record Result(int status, String out, String err) {
  Result succeeded() {
    assertThat(status).as("exit status, with output:%n%s%s", out, err).isZero();
    return this;
  }

  /** Exit status 1, a cause and a fix, all the words, and no stack trace. */
  void refused(String... words) {
    assertThat(status).as("exit status, with output:%n%s%s", out, err).isEqualTo(1);
    assertThat(err)
        .contains(Stream.concat(Stream.of("error: ", "fix: "), Stream.of(words)).toList())
        .doesNotContain("\tat ", "This is a bug");
  }

  List<String> lines() {
    return out.lines().toList();
  }
}
