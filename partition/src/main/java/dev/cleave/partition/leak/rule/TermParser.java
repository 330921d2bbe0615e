package dev.cleave.partition.leak.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a {@link Term}. */
final class TermParser {
  private static final Pattern WORD = Pattern.compile("\\d+|[a-z_]+(:[\\w/$]+)?");

  private final String text;
  private final int each;
  private final int last;
  private int at;

  private TermParser(String text, int each, int last) {
    this.text = text;
    this.each = each;
    this.last = last;
  }

  /** The numbers are the operands that {@code a} and {@code z} stand for. */
  static Term parse(String text, int each, int last) {
    TermParser parser = new TermParser(text, each, last);
    Term term = parser.term();
    if (parser.at != text.length()) {
      throw parser.malformed();
    }
    return term;
  }

  private Term term() {
    if (sees("~=#$?!@+")) {
      return new Term.View(text.charAt(at++), term());
    }
    Term term = word();
    while (sees("*^%(")) {
      char sign = text.charAt(at++);
      term = sign == '(' ? new Term.Call(term, arguments()) : new Term.Slot(term, sign);
    }
    return term;
  }

  private Term word() {
    Matcher word = WORD.matcher(text).region(at, text.length());
    if (!word.lookingAt()) {
      throw malformed();
    }
    at = word.end();
    return switch (word.group()) {
      case "a" -> new Term.Operand(each);
      case "z" -> new Term.Operand(last);
      case String name ->
          Character.isDigit(name.charAt(0))
              ? new Term.Operand(Integer.parseInt(name))
              : new Term.Named(name);
    };
  }

  private List<Term> arguments() {
    List<Term> arguments = new ArrayList<>();
    while (!sees(")")) {
      arguments.add(term());
      at += sees(",") ? 1 : 0;
    }
    at++;
    return arguments;
  }

  private boolean sees(String signs) {
    return at < text.length() && signs.indexOf(text.charAt(at)) >= 0;
  }

  private IllegalStateException malformed() {
    return new IllegalStateException("A flow rule has the malformed term " + text);
  }
}
