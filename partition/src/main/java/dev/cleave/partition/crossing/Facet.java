package dev.cleave.partition.crossing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_ANNOTATION;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.io.RemoteDataInput;
import dev.cleave.boundary.io.RemoteDataOutput;
import dev.cleave.boundary.io.RemoteInputStream;
import dev.cleave.boundary.io.RemoteOutputStream;
import dev.cleave.boundary.io.RemoteReadableChannel;
import dev.cleave.boundary.io.RemoteReader;
import dev.cleave.boundary.io.RemoteWritableChannel;
import dev.cleave.boundary.io.RemoteWriter;
import dev.cleave.host.Listing;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/**
 * A live object as the other side sees it: through one declared type, by a generated proxy.
 *
 * @param owner the side of the real objects
 */
public record Facet(Side owner, TypeUse type, String proxyName) {
  /** The proxy's superclass for each I/O stream type. */
  private static final Map<String, Class<?>> ADAPTERS =
      Map.of(
          "java/io/InputStream",
          RemoteInputStream.class,
          "java/io/OutputStream",
          RemoteOutputStream.class,
          "java/io/Reader",
          RemoteReader.class,
          "java/io/Writer",
          RemoteWriter.class,
          "java/io/DataInput",
          RemoteDataInput.class,
          "java/io/DataOutput",
          RemoteDataOutput.class,
          "java/nio/channels/ReadableByteChannel",
          RemoteReadableChannel.class,
          "java/nio/channels/WritableByteChannel",
          RemoteWritableChannel.class);

  private static final Set<String> ALSO_DATA = Set.of("java/lang/Iterable", "java/util/Comparator");

  /**
   * A buffer, or a collector's container, would cross as a copy: with its old contents and without
   * its new.
   */
  private static final Pattern SHARES_STATE =
      Pattern.compile("(read|write|nextBytes)\\((\\[|Ljava/nio/\\w*Buffer).*|accumulator\\(\\).*");

  static Facet of(Side owner, TypeUse type, Program program) {
    String id = Listing.sha256((owner + " " + type).getBytes(UTF_8)).substring(0, 12);
    String near =
        program.get(type.name()).is(ACC_PUBLIC)
            ? "dev/cleave/generated/" + type.name().replaceFirst(".*[/$]", "")
            : type.name();
    return new Facet(owner, type, near + "$$Live" + id);
  }

  /** The class or interface that the proxy extends. */
  public String base() {
    return isAdapted()
        ? Type.getInternalName(requireNonNull(ADAPTERS.get(type.name())))
        : type.name();
  }

  String describe() {
    return "reference to " + type + (owner == Side.HOST ? " on the host" : " in the enclave");
  }

  public boolean isAdapted() {
    return hasAdapter(type.name());
  }

  static boolean hasAdapter(String declared) {
    return ADAPTERS.containsKey(declared);
  }

  /** Whether a proxy can stand for any object of a declared type. */
  static boolean isPossible(JavaClass type, Program program, JdkTypes jdkTypes) {
    if (ADAPTERS.containsKey(type.name()) || ALSO_DATA.contains(type.name())) {
      return true;
    }
    if (type.isConcrete()
        || type.is(ACC_ANNOTATION | ACC_ENUM)
        || type.header().permittedSubclasses != null) {
      return false;
    }
    if (!type.isJdk()) {
      return program.lineage(type).stream()
          .allMatch(ancestor -> ancestor.instanceFields().isEmpty());
    }
    return type.is(ACC_INTERFACE)
        && jdkTypes.rowsFor(type.name()).isEmpty()
        && program.ancestors(type.name()).stream()
            .flatMap(ancestor -> ancestor.methods().stream())
            .noneMatch(
                method ->
                    method.is(ACC_ABSTRACT) && SHARES_STATE.matcher(method.signature()).matches());
  }
}
