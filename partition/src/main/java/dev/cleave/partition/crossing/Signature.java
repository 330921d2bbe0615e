package dev.cleave.partition.crossing;

import static org.objectweb.asm.Opcodes.ASM9;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;

/**
 * A parsed generic signature of a class, method or field. A type variable is a {@link TypeUse}
 * whose name starts with a colon, and a primitive is {@code Object}.
 *
 * @param bounds each type parameter's first bound, in order
 * @param types a class's supertypes, a method's parameters and then its result, or a field's type
 */
record Signature(Map<String, TypeUse> bounds, List<TypeUse> types) {
  static final String VARIABLE = ":";

  /** A {@code List<? super T>} may hold anything. A {@code Consumer<? super T>} is only given T. */
  private static final Pattern CONTAINER =
      Pattern.compile(
          "java/.*(Iterable|Iterator|Collection|List|Set|Map|Queue|Deque|Entry|Optional|Reference|Class)");

  /** A missing or damaged signature has no types. */
  static Signature parse(@Nullable String text, boolean field) {
    Signature parsed = new Signature(new LinkedHashMap<>(), new ArrayList<>());
    try {
      if (text != null && field) {
        new SignatureReader(text).acceptType(new TypeBuilder(parsed.types::add));
      } else if (text != null) {
        new SignatureReader(text).accept(new Declaration(parsed));
      }
      return parsed;
    } catch (RuntimeException e) {
      return new Signature(Map.of(), List.of());
    }
  }

  private static final class Declaration extends SignatureVisitor {
    private final Signature into;
    private String variable = "";

    Declaration(Signature into) {
      super(ASM9);
      this.into = into;
    }

    @Override
    public void visitFormalTypeParameter(String name) {
      variable = VARIABLE + name;
    }

    @Override
    public SignatureVisitor visitClassBound() {
      return new TypeBuilder(bound -> into.bounds.putIfAbsent(variable, bound));
    }

    @Override
    public SignatureVisitor visitInterfaceBound() {
      return visitClassBound();
    }

    @Override
    public SignatureVisitor visitSuperclass() {
      return new TypeBuilder(into.types::add);
    }

    @Override
    public SignatureVisitor visitInterface() {
      return visitSuperclass();
    }

    @Override
    public SignatureVisitor visitParameterType() {
      return visitSuperclass();
    }

    @Override
    public SignatureVisitor visitReturnType() {
      return visitSuperclass();
    }

    @Override
    public SignatureVisitor visitExceptionType() {
      return new TypeBuilder(_ -> {});
    }
  }

  private static final class TypeBuilder extends SignatureVisitor {
    private final Consumer<TypeUse> done;
    private final List<TypeUse> arguments = new ArrayList<>();
    private String name = "";
    private boolean inArray;

    TypeBuilder(Consumer<TypeUse> done) {
      super(ASM9);
      this.done = done;
    }

    @Override
    public void visitBaseType(char descriptor) {
      done.accept(inArray ? TypeUse.of("[" + descriptor) : TypeUse.OBJECT);
    }

    @Override
    public void visitTypeVariable(String variable) {
      finish(new TypeUse(VARIABLE + variable, List.of()));
    }

    @Override
    public SignatureVisitor visitArrayType() {
      TypeBuilder component = new TypeBuilder(this::finish);
      component.inArray = true;
      return component;
    }

    @Override
    public void visitClassType(String className) {
      name = className;
    }

    @Override
    public void visitInnerClassType(String simpleName) {
      name += "$" + simpleName;
      arguments.clear();
    }

    @Override
    public void visitTypeArgument() {
      arguments.add(TypeUse.OBJECT);
    }

    @Override
    public SignatureVisitor visitTypeArgument(char wildcard) {
      return new TypeBuilder(
          argument ->
              arguments.add(
                  wildcard == SUPER && CONTAINER.matcher(name).matches()
                      ? TypeUse.OBJECT
                      : argument));
    }

    @Override
    public void visitEnd() {
      finish(new TypeUse(name, List.copyOf(arguments)));
    }

    private void finish(TypeUse type) {
      done.accept(inArray ? TypeUse.arrayOf(type) : type);
    }
  }
}
