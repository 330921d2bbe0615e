package dev.cleave.partition.leak.rule;

import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** What one method does with its operands. */
public record Rule(Use use, List<Flow> flows) {
  /** If it {@code links}, then {@code from} reads from {@code to} and writes to it. */
  public record Flow(Term from, Term to, boolean links) {
    public Stream<Term> parts() {
      return Stream.concat(from.parts(), to.parts());
    }
  }

  private static final Pattern EACH = Pattern.compile("(?<![\\w/])a(?![\\w/])");

  static Rule parse(Use use, List<String> words) {
    int count = Type.getArgumentCount(use.descriptor());
    List<Flow> flows = new ArrayList<>();
    for (String word : words) {
      String[] sides = word.split("[>&]", -1);
      int copies = EACH.matcher(word).find() ? count : 1;
      for (int each = 1; each <= copies; each++) {
        int last = Math.max(1, count);
        flows.add(
            new Flow(
                TermParser.parse(sides[0], each, last),
                TermParser.parse(sides[1], each, last),
                word.contains("&")));
      }
    }
    // A few lines stand for static and other methods alike, and name the receiver only for form.
    flows.removeIf(
        flow ->
            !flow.to().is("member")
                && flow.parts()
                    .anyMatch(
                        term ->
                            term instanceof Term.Operand(int number)
                                && (number > count || (number == 0 && !use.hasReceiver()))));
    return new Rule(use, List.copyOf(flows));
  }

  public boolean mentions(String name) {
    return flows.stream().flatMap(Flow::parts).anyMatch(term -> term.is(name));
  }

  public boolean constructs() {
    return use.name().equals("<init>");
  }

  /** Its place among the operands that the instruction takes. */
  public int indexOf(int operand) {
    return use.hasReceiver() ? operand : operand - 1;
  }

  /** The declared type of an operand. */
  public Type typeOf(int operand) {
    return operand == 0
        ? Type.getObjectType(use.owner())
        : Type.getArgumentTypes(use.descriptor())[operand - 1];
  }

  /** For a constructor or a clone, that is the class. */
  public Type resultType() {
    return constructs() || use.name().equals("clone")
        ? typeOf(0)
        : Type.getReturnType(use.descriptor());
  }
}
