package dev.cleave.partition.leak.rule;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * The cautious rule for a method that the table does not name: all that it is given may reach its
 * result, its receiver, the functions that it takes, and the arguments that look like outputs.
 */
final class DefaultRule {
  /** These leave their receiver as it was. */
  private static final Pattern ASKS =
      Pattern.compile("get(?!And).*|(is|has|to|contains|index|lastIndex|matches|compare)(?!And).*");

  /** These fill the arrays, buffers and collections that they take. */
  private static final Pattern FILLS =
      Pattern.compile(
          "(read|get|next|copy|transfer|drain|receive|inflate|deflate|generate).*|toChars");

  /** These fill their last. */
  private static final Pattern CONVERTS = Pattern.compile("(en|de)code|(un)?wrap");

  /** A library's methods of these names make objects from text, and quote what they cannot read. */
  private static final Pattern PARSES =
      Pattern.compile("(read|parse|from|decode|deserialize|unmarshal|convert|treeTo).*|load(As)?");

  /** These go the other way. Neither kind keeps anything in its receiver. */
  private static final Pattern PRINTS =
      Pattern.compile("(writeValue|valueTo|serialize|marshal|format|encode|hash|join|split).*");

  /** These hold an object or test it, and do not look into its fields. */
  private static final Pattern HOLDS =
      Pattern.compile("(add|put|get|set|contains|remove|offer|check|require|compute).*|of|copyOf");

  private static final Pattern READS_TEXT =
      Pattern.compile(
          "parse.*|decode|valueOf|of|ofPattern|fromString|forName|create|compile|resolve");

  private static final Pattern NEVER_QUOTES =
      Pattern.compile("java.lang.Boolean#.*|.*#(set|append|add|put|write|update).*");

  /** A library's methods of these names put their later arguments in an exception. */
  private static final Pattern CHECKS =
      Pattern.compile("isTrue|not(Null|Empty|Blank)|(check|require|valid|verify|assert).*");

  private static final String UNCHECKED = "java/lang/RuntimeException";

  private static final List<String> OUTPUTS =
      List.of(
          "java/io/OutputStream",
          "java/io/DataOutput",
          "java/lang/Appendable",
          "java/nio/channels/WritableByteChannel",
          "javax/xml/transform/Result");

  private static final List<String> INPUTS =
      List.of(
          "java/io/InputStream",
          "java/io/DataInput",
          "java/lang/Readable",
          "java/lang/CharSequence",
          "java/lang/Iterable",
          "java/util/Iterator",
          "java/util/Enumeration",
          "java/util/Map",
          "java/nio/channels/ReadableByteChannel",
          "java/security/Key");

  /** What is made from one of these may go on reading or writing it. */
  private static final List<String> CHANNELS =
      Stream.concat(
              OUTPUTS.stream(),
              Stream.of(
                  "java/io/InputStream",
                  "java/lang/Readable",
                  "java/net/Socket",
                  "java/net/URLConnection",
                  "java/nio/Buffer",
                  "java/util/zip/Checksum",
                  "java/nio/channels/Channel",
                  "java/security/MessageDigest",
                  "java/sql/Wrapper",
                  "java/lang/foreign/MemorySegment"))
          .toList();

  private final Rules rules;
  private final Program program;
  private final Use use;
  private final boolean constructs;
  private final Type[] arguments;
  private final Type result;
  private final List<String> flows = new ArrayList<>();
  private boolean converts;

  DefaultRule(Rules rules, Program program, Use use) {
    this.rules = rules;
    this.program = program;
    this.use = use;
    constructs = use.name().equals("<init>");
    arguments = Type.getArgumentTypes(use.descriptor());
    result = constructs ? Type.getObjectType(use.owner()) : Type.getReturnType(use.descriptor());
  }

  /** {@code q} is what the arguments give, and {@code p} is that and what the receiver has. */
  List<String> flows() {
    addQuotes();
    Type receiver = use.hasReceiver() && !constructs ? Type.getObjectType(use.owner()) : null;
    if (rules.isValue(use.owner())
        && Stream.concat(Stream.of(arguments), Stream.of(result)).noneMatch(rules::holdsThings)) {
      flows.addAll(constructs ? List.of("$a>r") : List.of("$0>r", "$a>r"));
      return flows;
    }
    for (int i = 0; i < arguments.length; i++) {
      take(i + 1, arguments[i]);
    }
    flows.add("q>p");
    if (receiver != null && rules.holdsThings(receiver)) {
      flows.addAll(List.of("$0>p", "0*>p", "0^>p"));
      if (!ASKS.matcher(use.name()).matches() && !converts) {
        flows.addAll(List.of("q>0*", "~q>0*"));
        flows.addAll(
            isAny(receiver, List.of("java/util/Map")) ? List.of("q>0^", "~q>0^") : List.of());
      }
      linkIfChannel(0, receiver);
    } else if (receiver != null) {
      flows.add("$0>p");
    }
    if (rules.holdsThings(result)) {
      flows.addAll(List.of("p>r*", "p>r^", "~q>r*"));
      // Its elements may be objects too, which then need something to stand for them.
      flows.addAll(constructs ? List.of() : List.of("p>r", "r>r*"));
      if (result.equals(receiver)) {
        flows.add("0>r");
      }
    } else {
      flows.add("~p>r");
    }
    return flows;
  }

  /** A method that looks a text up or reads it, or has a checked exception, may quote it. */
  private void addQuotes() {
    JavaMethod method = program.resolve(use.owner(), use.signature());
    if (method == null
        || !method.owner().isJdk()
        || NEVER_QUOTES.matcher(use.toString()).matches()) {
      return;
    }
    List<String> declared = method.header().exceptions;
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i].getDescriptor().matches("Ljava/lang/(String|CharSequence);")
          && (!declared.isEmpty() || READS_TEXT.matcher(use.name()).matches())) {
        flows.add(
            "~" + (i + 1) + ">throw:" + (declared.isEmpty() ? UNCHECKED : declared.getFirst()));
      }
    }
  }

  /** A library may also read any field, make any class, and open the files that it is given. */
  List<String> ofLibrary(JavaMethod method, boolean connects) {
    boolean parses = PARSES.matcher(use.name()).matches();
    converts = parses || PRINTS.matcher(use.name()).matches();
    List<String> all = new ArrayList<>(List.of("$0>p", "$a>q", "q>p"));
    all.addAll(flows());
    for (int i = 0; i < arguments.length; i++) {
      if (!HOLDS.matcher(use.name()).matches()
          && !rules.isFunction(arguments[i])
          && !isAny(arguments[i], OUTPUTS)) {
        all.add("#" + (i + 1) + ">q");
      }
      if (i > 0 && CHECKS.matcher(use.name()).matches()) {
        all.add("~" + (i + 1) + ">throw:" + UNCHECKED);
      }
    }
    if (parses) {
      String thrown = method.header().exceptions.stream().findFirst().orElse(UNCHECKED);
      all.add("~q>throw:" + thrown);
    }
    if (!constructs
        && rules.holdsThings(result)
        && (parses || use.descriptor().contains("Ljava/lang/Class;"))) {
      all.addAll(List.of("parsed>r", "parsed>r*"));
    }
    if (use.hasReceiver() && !constructs && areKin(use.owner(), result)) {
      all.add("r&0");
    }
    if (connects) {
      all.add("~p>socket");
    }
    return all;
  }

  /** Whether two of a library's classes have a superclass there, as the nodes of a tree do. */
  private boolean areKin(String owner, Type other) {
    JavaClass type = program.find(owner);
    return type != null
        && rules.holdsThings(other)
        && program.lineage(type).stream()
            .anyMatch(above -> !above.isJdk() && isAny(other, List.of(above.name())));
  }

  private void take(int number, Type type) {
    if (isAny(type, List.of("java/io/File", "java/nio/file/Path")) && !rules.isValue(use.owner())) {
      flows.addAll(List.of("~p>file", "r&file"));
    }
    if (!rules.holdsThings(type)) {
      flows.add("$" + number + ">q");
    } else if (rules.takesValues(type.getInternalName())) {
      flows.add(number + ">q");
    } else if (rules.isFunction(type)) {
      flows.add(number + "(p,p,p)>q");
      if (rules.holdsThings(result)) {
        flows.addAll(List.of("r*>p", "r^>p"));
      }
    } else if (isAny(type, OUTPUTS) && linkIfChannel(number, type) && keepsIt()) {
      flows.add(number + ">r*");
    } else {
      flows.addAll(List.of(number + ">q", number + "*>q", number + "^>q"));
      if (isAny(type, OUTPUTS) || isFilled(number, type)) {
        flows.add("~p>" + number + "*");
      } else if (type.getSort() == Type.OBJECT && !isAny(type, INPUTS)) {
        flows.add("p>" + number + "%");
      }
      linkIfChannel(number, type);
    }
  }

  private boolean keepsIt() {
    return constructs || isAny(result, OUTPUTS);
  }

  private boolean isFilled(int number, Type type) {
    boolean holder =
        type.getSort() == Type.ARRAY
            || isAny(
                type,
                List.of("java/nio/Buffer", "java/util/Collection", "java/net/DatagramPacket"));
    return holder
        && (FILLS.matcher(use.name()).matches()
            || (CONVERTS.matcher(use.name()).matches() && number > 1));
  }

  private boolean linkIfChannel(int number, Type type) {
    boolean links =
        result.getSort() == Type.OBJECT && rules.holdsThings(result) && isAny(type, CHANNELS);
    if (links) {
      flows.add("r&" + number);
    }
    return links;
  }

  private boolean isAny(Type type, List<String> supertypes) {
    return type.getSort() == Type.OBJECT
        && supertypes.stream().anyMatch(above -> program.isSubtype(type.getInternalName(), above));
  }
}
