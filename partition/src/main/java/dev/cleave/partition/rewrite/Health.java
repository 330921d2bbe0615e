package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.host.Connection;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/** Generates a bean that tells Spring Boot's Actuator whether the enclave answers. */
public final class Health {
  /** Spring Boot makes a bean of each class that this file lists. */
  public static final String IMPORTS =
      "META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports";

  /** Of Spring Boot 4 and 3. */
  private static final List<String> PACKAGES =
      List.of(
          "org/springframework/boot/health/contributor/",
          "org/springframework/boot/actuate/health/");

  private static final Type MAP = Type.getType(Map.class);
  private static final Type STRING = Type.getType(String.class);

  private Health() {}

  /** Nothing, unless the program has Actuator. */
  public static Optional<JavaClass> write(Program program) {
    return PACKAGES.stream()
        .filter(name -> program.find(name + "HealthIndicator") != null)
        .findFirst()
        .map(Health::write);
  }

  private static JavaClass write(String spring) {
    Type health = Type.getObjectType(spring + "Health");
    Type builder = Type.getObjectType(spring + "Health$Builder");
    Generated bean =
        new Generated(
            Type.getObjectType(Generated.PACKAGE + "Health"), spring + "HealthIndicator", true);
    bean.annotate("Lorg/springframework/stereotype/Component;", "enclaveHealthIndicator");
    bean.plainConstructor(Generated.OBJECT);
    Code code = bean.method(ACC_PUBLIC, new Method("health", health, new Type[0]));
    int details = code.newLocal(MAP);
    code.invokeStatic(Link.TYPE, Link.HEALTH);
    code.dup();
    code.storeLocal(details);
    code.push(Connection.STATUS);
    code.invokeInterface(MAP, Method.getMethod("Object remove(Object)"));
    code.checkCast(STRING);
    code.invokeStatic(health, new Method("status", builder, new Type[] {STRING}));
    code.loadLocal(details);
    code.invokeVirtual(builder, new Method("withDetails", builder, new Type[] {MAP}));
    code.invokeVirtual(builder, new Method("build", health, new Type[0]));
    code.finish();
    return bean.finish();
  }
}
