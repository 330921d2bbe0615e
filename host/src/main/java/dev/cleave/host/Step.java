package dev.cleave.host;

import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.codec.Contents;
import dev.cleave.boundary.codec.Members;
import dev.cleave.boundary.codec.TypeTable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a proxy's member, kept so that a {@link Singleton} can repeat it. */
public final class Step {
  final String member;

  /** Its class, name and descriptor, and then each parameter's profile, or -1 for a primitive. */
  private final List<String> words;

  private final @Nullable Object[] arguments;
  private final int contents;

  private Step(String member, @Nullable Object[] arguments, @Nullable TypeTable types) {
    this.member = member;
    this.arguments = arguments;
    words = List.of(member.split(" ", -1));
    contents = types == null ? 0 : hash(types);
  }

  /** For generated code, before the call is sent: its reply may change the arguments. */
  public static Step of(Call call, String member, @Nullable Object[] arguments) {
    return new Step(member, arguments, call.types());
  }

  static Step ofGetter(String member) {
    return new Step(member, new Object[0], null);
  }

  /** Careful code wipes a key once it has handed it over, and zeros must not pass for it. */
  private int hash(TypeTable types) {
    if (arguments.length == 0) {
      return 0;
    }
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (int i = 0; i < arguments.length; i++) {
        int profile = Integer.parseInt(words.get(3 + i));
        if (profile >= 0) {
          Contents.digest(arguments[i], types.profile(profile), digest);
        }
      }
      // It stays in the host's heap, so it is short.
      return ByteBuffer.wrap(digest.digest()).getInt();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Makes the call again, on {@code receiver} if it has one. */
  @Nullable Object repeat(TypeTable types, ClassLoader loader, @Nullable Object receiver)
      throws Throwable {
    if (hash(types) != contents) {
      throw new IllegalStateException("an argument that it was given has changed since");
    }
    return target(loader, receiver).asFixedArity().invokeWithArguments(arguments);
  }

  MethodHandle target(ClassLoader loader, @Nullable Object receiver)
      throws ReflectiveOperationException {
    Class<?> holder = Class.forName(words.get(0), false, loader);
    String name = words.get(1);
    MethodType type = MethodType.fromMethodDescriptorString(words.get(2), loader);
    MethodHandles.Lookup lookup = Members.lookupIn(holder);
    return receiver != null
        ? lookup.findVirtual(holder, name, type).bindTo(receiver)
        : name.equals("<init>")
            ? lookup.findConstructor(holder, type)
            : lookup.findStatic(holder, name, type);
  }
}
