package dev.cleave.partition.leak;

import dev.cleave.partition.leak.rule.Rule;
import dev.cleave.partition.leak.rule.Rules;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.read.JavaMethod;
import java.util.Map;
import java.util.Optional;

/**
 * What lies between a secret and an exit that it may reach, and so must be tracked at run time.
 *
 * @param duties for each method, by the indexes of its instructions
 * @param assumed for a method that something other than an instruction calls, a bit for each
 *     operand that may then be secret
 * @param guarded the entries and calls out that may take a secret along, with the same bits
 */
public record Slice(
    Marks marks,
    Rules rules,
    Map<JavaMethod, Map<Integer, Duty>> duties,
    Map<JavaMethod, Integer> assumed,
    Map<EntryPoint, Integer> guarded) {
  /**
   * What to do at one instruction.
   *
   * @param rule if it may call the JDK
   * @param presumed whether it takes in a secret from where no tag comes, such as a function that
   *     the JDK calls. The build's answer then holds.
   * @param quoted the operand that its exception quotes, as an index out of range
   * @param exit the name of the exit that it is
   */
  public record Duty(
      Optional<Rule> rule, boolean presumed, Optional<Integer> quoted, Optional<String> exit) {}

  /** The operands from the last bit on share it. */
  public static int bit(int operand) {
    return 1 << Math.min(operand, Integer.SIZE - 1);
  }
}
