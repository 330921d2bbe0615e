package dev.cleave.partition.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.objectweb.asm.Opcodes.ASM9;

import dev.cleave.boundary.Side;
import dev.cleave.host.Listing;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.read.JavaClass;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;

/**
 * Moves what the build adds to the host into a package of this program's own, so that several split
 * libraries can share a class loader. A jar that holds Cleave's runtime moves that too, since
 * another such jar may be from another version.
 */
final class Relocation extends org.objectweb.asm.commons.Remapper {
  private static final String ROOT = "dev/cleave/";
  private static final String GENERATED = ROOT + "generated/";
  private static final List<String> RUNTIME = List.of("boundary/", "host/");

  /** With a slash at the end. */
  final String home;

  private final boolean movesRuntime;

  Relocation(Classification classification, boolean movesRuntime) {
    super(ASM9);
    this.movesRuntime = movesRuntime;
    String trusted = String.join(" ", classification.livingOn(Side.ENCLAVE));
    home = GENERATED + "e" + Listing.sha256(trusted.getBytes(UTF_8)).substring(0, 10) + "/";
  }

  @Override
  public String map(String name) {
    if (name.startsWith(GENERATED)) {
      return home + name.substring(GENERATED.length());
    }
    boolean runtime =
        movesRuntime && RUNTIME.stream().anyMatch(part -> name.startsWith(ROOT + part));
    return runtime ? home + name.substring(ROOT.length()) : name;
  }

  /** Text that names classes as {@code Class.getName} does. */
  String apply(String text) {
    return Pattern.compile("dev\\.cleave\\.\\w+\\.")
        .matcher(text)
        .replaceAll(found -> map(found.group().replace('.', '/')).replace('/', '.'));
  }

  /** Adds a class to the entries of a jar. */
  void add(JavaClass type, Map<String, byte[]> entries) {
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(type.bytes()).accept(new ClassRemapper(writer, this), 0);
    entries.putIfAbsent(map(type.name()) + ".class", writer.toByteArray());
  }
}
