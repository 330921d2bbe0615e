package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;

/** The code in {@code docs/guide.md}. */
final class Guide {
  private Guide() {}

  static List<String> snippets(String language) {
    List<String> found =
        Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
            .matcher(Io.read(Command.ROOT.resolve("docs/guide.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    assertThat(found).isNotEmpty();
    return found;
  }
}
