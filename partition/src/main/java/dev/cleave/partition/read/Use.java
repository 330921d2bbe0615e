package dev.cleave.partition.read;

import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.H_GETFIELD;
import static org.objectweb.asm.Opcodes.H_GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_PUTFIELD;
import static org.objectweb.asm.Opcodes.H_PUTSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import org.objectweb.asm.Handle;

/** A reference to a member, as the instruction that it amounts to. */
public record Use(int opcode, String owner, String name, String descriptor) {
  public static Use of(Handle handle) {
    int opcode =
        switch (handle.getTag()) {
          case H_GETFIELD -> GETFIELD;
          case H_GETSTATIC -> GETSTATIC;
          case H_PUTFIELD -> PUTFIELD;
          case H_PUTSTATIC -> PUTSTATIC;
          case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
          case H_INVOKESTATIC -> INVOKESTATIC;
          case H_INVOKEINTERFACE -> INVOKEINTERFACE;
          default -> INVOKESPECIAL;
        };
    return new Use(opcode, handle.getOwner(), handle.getName(), handle.getDesc());
  }

  public boolean isField() {
    return opcode <= PUTFIELD;
  }

  public boolean isVirtualCall() {
    return opcode == INVOKEVIRTUAL || opcode == INVOKEINTERFACE;
  }

  public boolean hasReceiver() {
    return opcode != GETSTATIC && opcode != PUTSTATIC && opcode != INVOKESTATIC;
  }

  public String signature() {
    return name + descriptor;
  }

  public boolean is(String ownerName, String memberName) {
    return owner.equals(ownerName) && name.equals(memberName);
  }

  @Override
  public String toString() {
    return owner.replace('/', '.') + "#" + name;
  }
}
