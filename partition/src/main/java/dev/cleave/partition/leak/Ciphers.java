package dev.cleave.partition.leak;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.leak.Findings.How;
import dev.cleave.partition.leak.code.Body;
import dev.cleave.partition.leak.code.Op;
import dev.cleave.partition.read.JavaClass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A {@code Cipher} or a {@code Mac}. Its output is public if it encrypts or signs under a key that
 * the host cannot have chosen. Otherwise the output is as secret as the input, and what it decrypts
 * is as secret as the key.
 */
final class Ciphers {
  private static final Set<Object> ENCRYPTING =
      Set.of(javax.crypto.Cipher.ENCRYPT_MODE, javax.crypto.Cipher.WRAP_MODE);

  private static final String NO_CIPHER = "javax/crypto/NullCipher";

  /** What one {@code init} sets up in one context. */
  private static final class Session {
    final Cell input = new Cell();
    final Cell output = new Cell();

    /** Has the host's mark once the input is known to show in the output. */
    final Cell open = new Cell();
  }

  /** What all calls do with one object, for those that follow no {@code init} in their method. */
  private record Shared(Cell strayInputs, Cell outputs) {}

  private record Start(Activation in, int init) {}

  private final Analysis analysis;
  private final Graph graph;
  private final Map<Start, Session> sessions = new HashMap<>();
  private final Map<Thing, Shared> shared = new HashMap<>();

  Ciphers(Analysis analysis) {
    this.analysis = analysis;
    graph = analysis.graph;
  }

  static boolean isCipher(Type type) {
    return type.getDescriptor().matches("Ljavax/crypto/(NullCipher|Cipher|Mac);");
  }

  private Shared shared(Thing cipher) {
    return shared.computeIfAbsent(cipher, _ -> new Shared(new Cell(), new Cell()));
  }

  void init(Invocation call) {
    Session session =
        call.caller == null || call.op == null
            ? new Session()
            : sessions.computeIfAbsent(
                new Start(call.caller, call.op.result()), _ -> new Session());
    boolean hasMode =
        call.site == null
            || !call.site.uses().stream().allMatch(use -> use.owner().endsWith("Mac"));
    int keyAt = Math.min(hasMode ? 2 : 1, call.operands.size() - 1);
    Cell key = analysis.views.text(call.operands.get(keyAt));
    Note note = new Note(call.site, "makes it the key of a cipher");
    if (hasMode && call.constant(1).filter(ENCRYPTING::contains).isEmpty()) {
      graph.mark(session.open, Cell.HOST);
      graph.flow(key, session.output, Carry.MARKS, note);
      graph.flow(session.input, session.output, Carry.SELECTION);
      graph.forEach(
          call.operands.get(keyAt),
          thing -> {
            // Anyone can encrypt to a public key, and so choose what the private one decrypts.
            if (analysis.program.isSubtype(thing.type, "java/security/PrivateKey")) {
              graph.flow(session.input, session.output, Carry.HOST);
            }
          });
    } else {
      graph.flow(key, session.open, Carry.HOST);
      graph.flow(key, session.output, Carry.HOST);
      Note weak =
          new Note(
                  call.site,
                  "the host may have chosen this key or can undo it, so it hides nothing")
              .asVital();
      graph.when(
          session.open,
          Cell.HOST,
          () -> graph.flow(session.input, session.output, Carry.MARKS, weak));
      graph.forEach(call.operands.get(keyAt), thing -> encryptUnder(thing, session, hasMode, call));
      analysis.releases.addUnless(
          session.open,
          hasMode ? How.ENCRYPTED : How.SIGNED,
          List.of(session.input, key),
          call.site);
    }
    Cell cipher = call.operands.getFirst();
    if (keyAt + 1 < call.operands.size()) {
      Cell parameters = analysis.views.text(call.operands.get(keyAt + 1));
      analysis.heap.store(
          cipher, Thing.KEYS, parameters, new Note(call.site, "makes it a parameter"));
    }
    graph.forEach(
        cipher,
        thing -> {
          graph.mark(session.open, thing.type.equals(NO_CIPHER) ? Cell.HOST : 0);
          graph.flow(shared(thing).strayInputs(), session.input, Carry.MARKS);
          graph.flow(session.output, shared(thing).outputs(), Carry.MARKS);
        });
  }

  /** A public key undoes its private one. A symmetric key is as secret as what it encrypts. */
  private void encryptUnder(Thing key, Session session, boolean encrypts, Invocation call) {
    if (analysis.program.isSubtype(key.type, "java/security/PrivateKey")) {
      graph.mark(session.open, Cell.HOST);
    } else if (encrypts && analysis.program.isSubtype(key.type, "javax/crypto/SecretKey")) {
      Cell guarded = graph.part(session.input, Carry.SELECTION);
      analysis.slicer.noteAnswer(guarded);
      JavaClass where = call.site == null ? null : call.site.method().owner();
      Note note = new Note(null, "the key that encrypts it is as secret", "", where, true);
      Cell bytes = analysis.heap.slot(key, Thing.ELEMENTS);
      graph.flow(guarded, bytes, Carry.MARKS, note);
      graph.forEach(
          bytes,
          part -> {
            if (part.kind instanceof Thing.Array) {
              graph.flow(guarded, analysis.heap.slot(part, Thing.ELEMENTS), Carry.MARKS, note);
            }
          });
    }
  }

  /** The operand is the cipher. */
  void transform(Invocation call, int operand, Cell input, Cell output, Note note) {
    Op init =
        call.caller == null || call.op == null ? null : initBefore(call.caller, call.op, operand);
    if (init != null) {
      Session session =
          sessions.computeIfAbsent(
              new Start(requireNonNull(call.caller), init.result()), _ -> new Session());
      graph.flow(input, session.input, Carry.MARKS, note);
      graph.flow(session.output, output, Carry.MARKS);
    } else {
      graph.forEach(
          call.operands.get(operand),
          thing -> {
            graph.flow(input, shared(thing).strayInputs(), Carry.MARKS, note);
            graph.flow(shared(thing).outputs(), output, Carry.MARKS);
            graph.flow(thing.type.equals(NO_CIPHER) ? input : graph.none, output, Carry.MARKS);
          });
    }
  }

  /**
   * The {@code init} of the same variable or field that runs before a use on every path, with no
   * other in between. That tells encryption from decryption where one object does both.
   */
  private static @Nullable Op initBefore(Activation in, Op use, int operand) {
    InsnList code = use.site().body().instructions;
    for (AbstractInsnNode at = use.instruction(); at != null; at = at.getPrevious()) {
      Op op = in.body.at(at);
      if (op != null && isInit(at)) {
        return isSame(in.body, op.operands().getFirst(), use.operands().get(operand))
                && !isEntered(code, code.indexOf(at), code.indexOf(use.instruction()))
            ? op
            : null;
      }
    }
    return null;
  }

  private static boolean isInit(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && call.name.equals("init")
        && isCipher(Type.getObjectType(call.owner));
  }

  private static boolean isSame(Body body, int first, int second) {
    Op one = body.maker(body.original(first));
    Op other = body.maker(body.original(second));
    return body.original(first) == body.original(second)
        || (one != null
            && other != null
            && one.instruction() instanceof FieldInsnNode
            && one.site().uses().equals(other.site().uses())
            && (one.operands().isEmpty()
                || isSame(body, one.operands().getFirst(), other.operands().getFirst())));
  }

  /** Whether code before the range, or after a later {@code init}, jumps into it. */
  private static boolean isEntered(InsnList code, int from, int to) {
    boolean later = false;
    for (int i = 0; i < code.size(); i++) {
      later |= i > to && isInit(code.get(i));
      if ((i < from || later) && code.get(i) instanceof JumpInsnNode jump) {
        int target = code.indexOf(jump.label);
        if (target > from && target <= to) {
          return true;
        }
      }
    }
    return false;
  }
}
