package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.Connection;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/**
 * What joins the two sides.
 *
 * @param host the classes that are added to the host's program, or replace some of it
 * @param superclasses the neutral classes whose copies on the host need an {@link EmptyConstructor}
 * @param enclave the same as {@code host}, for the enclave
 */
public record Glue(
    Schema schema, List<JavaClass> host, Set<String> superclasses, List<JavaClass> enclave) {
  static final Type LINK = Type.getObjectType(Generated.PACKAGE + "Link");
  static final String LINK_FIELD = "CONNECTION";

  /** A message, its decoded copy and the reply must all fit in the heap. */
  private static final int HEAP_PER_MESSAGE = 4;

  public static Glue of(Plan plan, Config config) {
    Program program = plan.forms().program();
    Codecs hostCodecs = Codecs.of(plan, Side.HOST);
    List<JavaClass> enclave = new ArrayList<>(Codecs.of(plan, Side.ENCLAVE).classes());
    enclave.addAll(Redirects.apply(plan.enclave()));

    List<Schema.EntryLine> lines = new ArrayList<>();
    Map<String, Integer> numbers = new HashMap<>();
    for (List<EntryPoint> group :
        plan.entries().stream()
            .collect(
                Collectors.groupingBy(EntryPoint::holder, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      JavaClass dispatcher =
          DispatcherWriter.write(program, "Entries" + lines.size(), group, lines.size());
      enclave.add(dispatcher);
      for (EntryPoint entry : group) {
        numbers.put(ProxyWriter.key(entry.holder(), entry.target()), lines.size());
        lines.add(new Schema.EntryLine(dispatcher.toString(), Diagnostic.plain(entry.name())));
      }
    }

    List<JavaClass> host = new ArrayList<>(hostCodecs.classes());
    host.add(link());
    plan.proxies().forEach(shape -> host.add(new ProxyWriter(plan, shape, numbers).write()));
    Set<String> superclasses =
        plan.proxies().stream()
            .flatMap(shape -> program.lineage(shape.original()).stream())
            .filter(type -> type.isInput() && !plan.classification().isTrusted(type))
            .map(JavaClass::name)
            .collect(Collectors.toSet());

    int maxMessageBytes = (int) Math.min(Message.MAX_BYTES, config.memory() / HEAP_PER_MESSAGE);
    return new Glue(
        new Schema(maxMessageBytes, hostCodecs.lines(), lines), host, superclasses, enclave);
  }

  private static JavaClass link() {
    Type connection = Type.getType(Connection.class);
    Generated link = new Generated("Link", Object.class);
    link.field(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, LINK_FIELD, connection);
    Code code = link.method(ACC_STATIC, Method.getMethod("void <clinit>()"));
    code.newInstance(connection);
    code.dup();
    code.push(link.type);
    code.invokeConstructor(connection, Method.getMethod("void <init>(Class)"));
    code.putStatic(link.type, LINK_FIELD, connection);
    code.finish();
    return link.finish();
  }
}
