package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;

import dev.cleave.Entry;
import dev.cleave.Remote;
import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.Planner;
import dev.cleave.partition.plan.ProxyShape;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.io.NotSerializableException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Gives a {@link ProxyShape} its code. */
final class ProxyWriter {
  private final Plan plan;
  private final Program program;
  private final ProxyShape shape;
  private final Wire wire;
  private final ClassNode node;

  ProxyWriter(Plan plan, ProxyShape shape, Wire wire) {
    this.plan = plan;
    this.shape = shape;
    this.wire = wire;
    program = plan.forms().program();
    node = shape.skeleton().copy();
  }

  JavaClass write() {
    for (MethodNode method : List.copyOf(node.methods)) {
      JavaMethod target = shape.targets().get(method.name + method.desc);
      if (target == null) {
        if (method.name.equals("<clinit>") && plan.classification().isTrusted(node.name)) {
          Recipes.deferGetters(plan, method);
        }
        continue;
      }
      Optional<EntryPoint> entry = wire.call(node.name, target.signature());
      Code code = new Code(method, method.access, new Method(method.name, method.desc));
      if (entry.isPresent() && target.isConstructor()) {
        EmptyConstructor.callSuper(code, Type.getObjectType(node.superName), program);
        Forwarder.write(code, entry.get(), wire);
      } else if (entry.isPresent()) {
        whileUnbound(code, target);
        Forwarder.write(code, entry.get(), wire);
      } else if (target.is(ACC_PRIVATE | ACC_SYNTHETIC)
          || target.signature().equals("finalize()V")) {
        node.methods.remove(method);
      } else {
        refuse(code, target);
      }
    }
    if (shape.original().isEnum()) {
      EnumProxy.complete(node);
    } else {
      EmptyConstructor.add(node, program);
      refuseSerialization();
      if (plan.classification().isNeutral(node.superName)) {
        Code.PROXY_FIELDS.forEach(
            (name, type) ->
                node.visitField(Code.HANDLE_ACCESS, name, type.getDescriptor(), null, null));
      }
    }
    if (plan.classification().isTrusted(node.name)) {
      markAsHostCode();
    }
    ClassWriter writer = Generated.newWriter();
    node.accept(writer);
    return new JavaClass(shape.original().origin(), writer.toByteArray());
  }

  /**
   * The constructor of a JDK superclass may call a method before there is an object to forward to.
   */
  private void whileUnbound(Code code, JavaMethod target) {
    JavaClass root = program.jdkRoot(shape.original());
    if (!target.isVirtual()
        || shape.original().isEnum()
        || root.instanceFields().isEmpty()
        || program.resolve(root.name(), target.signature()) == null) {
      return;
    }
    Label bound = new Label();
    code.loadHandle(Type.getObjectType(node.name));
    code.push(0L);
    code.ifCmp(Type.LONG_TYPE, GeneratorAdapter.NE, bound);
    code.loadThis();
    code.loadArgs();
    code.visitMethodInsn(INVOKESPECIAL, node.superName, target.name(), target.descriptor(), false);
    code.returnValue();
    code.mark(bound);
  }

  /** A serialized proxy would come back without its object. */
  private void refuseSerialization() {
    Method hook = Method.getMethod("void writeObject(java.io.ObjectOutputStream)");
    if (program.isSubtype(node.name, "java/io/Serializable")
        && node.methods.stream().noneMatch(method -> method.name.equals(hook.getName()))) {
      int access = ACC_PRIVATE | ACC_SYNTHETIC;
      Code code =
          new Code(
              node.visitMethod(access, hook.getName(), hook.getDescriptor(), null, null),
              access,
              hook);
      code.throwException(
          Type.getType(NotSerializableException.class),
          shape.original() + ": this is a proxy, and the state is across the wall");
      code.endMethod();
    }
  }

  /** To the build of a program that uses this one as a library, a proxy must stay on the host. */
  private void markAsHostCode() {
    Set<String> marks =
        Set.of(
            Trusted.class.descriptorString(),
            Entry.class.descriptorString(),
            Remote.class.descriptorString());
    Stream.concat(
            Stream.of(Optional.ofNullable(node.invisibleAnnotations)),
            node.methods.stream().map(method -> Optional.ofNullable(method.invisibleAnnotations)))
        .flatMap(Optional::stream)
        .forEach(
            annotations -> annotations.removeIf(annotation -> marks.contains(annotation.desc)));
    node.visitAnnotation(Untrusted.class.descriptorString(), false);
  }

  private void refuse(Code code, JavaMethod target) {
    if (Planner.isGeneratedToString(target)) {
      code.push(
          shape
                  .original()
                  .nesting()
                  .map(inner -> inner.innerName)
                  .orElse(node.name.replaceFirst(".*/", ""))
              + "[trusted]");
      code.finish();
      return;
    }
    whileUnbound(code, target);
    String name = target.nameIn(shape.original());
    String fix =
        plan.classification().isTrusted(node.name)
            ? "Mark it @Entry, or add entry = [\""
                + shape.original()
                + "#"
                + target.name()
                + "\"] to cleave.toml"
            : "List its class under keep in cleave.toml";
    Forwarder.refuse(
        code, name, plan.withheld().getOrDefault(name, "the build saw no call to it. " + fix));
  }
}
