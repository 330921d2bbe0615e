package dev.cleave.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

@Command(
    name = "completion",
    description = "Prints a script that completes commands and options in bash and zsh.",
    footer = {"", "Example:", "  source <(cleave completion)"})
final class CompletionCommand implements Runnable {
  @CommandLine.Spec private @Nullable CommandSpec spec;

  @Override
  public void run() {
    CommandLine root = requireNonNull(spec).root().commandLine();
    root.getSubcommands().values().forEach(command -> spellOutNegations(command.getCommandSpec()));
    System.out.println(AutoComplete.bash("cleave", root));
  }

  /** The script offers only the names that options have, and --no-pack is derived from one. */
  private static void spellOutNegations(CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      if (option.negatable()) {
        String negation =
            command.negatableOptionTransformer().makeNegative(option.longestName(), command);
        command.remove(option);
        command.addOption(OptionSpec.builder(option.longestName(), negation).build());
      }
    }
  }
}
