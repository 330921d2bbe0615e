package dev.cleave.partition.script.side;

import com.google.gson.annotations.SerializedName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a language's front end says of a program. Files, variables and units refer to each other by
 * their indexes.
 *
 * @param imports the modules of the language's own library that it names
 * @param exports the functions that Java may call
 */
public record Outline(
    List<Fault> errors,
    List<File> files,
    List<String> imports,
    List<Variable> variables,
    List<Export> exports,
    List<Unit> units) {

  public record Fault(@Nullable String file, int line, String what, String fix) {}

  /**
   * Each of {@code hidden} is a start, an end, and {@code secret}, {@code literal} or {@code
   * comment}.
   */
  public record File(String path, String text, List<List<String>> hidden) {
    public List<Span> spans() {
      return hidden.stream()
          .map(
              span ->
                  new Span(
                      Integer.parseInt(span.get(0)), Integer.parseInt(span.get(1)), span.get(2)))
          .sorted(Comparator.comparingInt(Span::start))
          .toList();
    }
  }

  /** A literal or a comment, either of which may give a secret away. */
  public record Span(int start, int end, String kind) {
    public boolean isComment() {
      return kind.equals("comment");
    }

    public boolean isSecret() {
      return kind.equals("secret");
    }
  }

  /** One at the top level of a module. */
  public record Variable(int file, String name) {}

  public record Export(String name, int variable) {}

  public enum Kind {
    @SerializedName("function")
    FUNCTION,
    @SerializedName("class")
    CLASS,
    @SerializedName("statement")
    STATEMENT,
    /** An import or an export. */
    @SerializedName("link")
    LINK
  }

  /**
   * A statement at the top level of a module, with all that is nested in it. Each of {@code reads}
   * and {@code writes} is a variable and a line.
   *
   * @param marked the line that trusts it by hand, or 0
   * @param pure whether it only declares variables, and so may run on both sides
   * @param data whether it is a class of plain values, such as an exception
   * @param needs what its definition evaluates, such as bases and decorators
   * @param writes what it assigns, or changes the content of
   * @param members the names that it uses on any object
   * @param feeds the nodes in what it marks as secret
   * @param named the variables that are such an argument by themselves
   * @param unsupported what the enclave could not track
   */
  public record Unit(
      int file,
      int line,
      int endLine,
      int start,
      int end,
      Kind kind,
      String name,
      List<Integer> defines,
      int marked,
      boolean pure,
      boolean data,
      List<Integer> needs,
      List<Integer> bases,
      List<List<Integer>> reads,
      List<List<Integer>> writes,
      List<String> members,
      List<Integer> secrets,
      List<Integer> declassifies,
      List<String> feeds,
      List<Integer> named,
      List<Integer> declaredSecret,
      List<Fault> unsupported,
      List<Routine> functions,
      List<Flow> flows,
      List<Call> calls) {
    public boolean isDefinition() {
      return kind == Kind.FUNCTION || kind == Kind.CLASS;
    }

    /** Whether it marks a secret, releases one, or is trusted by hand. */
    boolean usesTheApi() {
      return marked > 0 || !secrets.isEmpty() || !declassifies.isEmpty();
    }
  }

  /**
   * A function in a unit. Its parameters and result are nodes: {@code v12} is a variable, {@code
   * secret} is what that function returns, and any other belongs to the unit.
   *
   * @param role {@code self}, {@code constructor}, {@code method} or {@code nested}
   * @param changes the indexes of the parameters whose content it changes
   */
  public record Routine(
      String name,
      int line,
      int endLine,
      String role,
      List<String> params,
      boolean rest,
      String result,
      List<Integer> changes) {}

  public record Flow(String to, List<String> from, int line) {}

  /** {@code callee} is a variable or -1. The {@code keywords} may reach any parameter. */
  public record Call(
      String result,
      int callee,
      String method,
      List<String> receiver,
      List<List<String>> args,
      List<List<String>> keywords,
      int line) {}

  public String place(int unit, int line) {
    return files.get(units.get(unit).file()).path() + ":" + line;
  }

  /** A unit's name, or for a statement its place. */
  public String describe(int unit) {
    Unit it = units.get(unit);
    return it.name().isEmpty() ? "the statement at " + place(unit, it.line()) : it.name();
  }

  /** For each variable, the units that define it. */
  List<List<Integer>> definers() {
    List<List<Integer>> definers =
        Stream.<List<Integer>>generate(ArrayList::new).limit(variables.size()).toList();
    for (int unit = 0; unit < units.size(); unit++) {
      for (int variable : units.get(unit).defines()) {
        definers.get(variable).add(unit);
      }
    }
    return definers;
  }

  /** The variable that a node stands for, or -1. */
  static int variableOf(String node) {
    return node.startsWith("v")
            && node.length() > 1
            && node.chars().skip(1).allMatch(c -> c >= '0' && c <= '9')
        ? Integer.parseInt(node.substring(1))
        : -1;
  }
}
