package dev.cleave.internal.platform;

import dev.cleave.Sealing;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;

/** A root that only the modes of its file protect. */
public final class FileRoot implements Root {

  private static final String FILE = "root.key";
  private static final String HEADER = "cleave-root 1\n";

  private final byte[] secret;
  private final PrivateKey key;
  private final byte[] publicKey;

  private FileRoot(PacketReader fields) throws IOException, GeneralSecurityException {
    secret = fields.bytes();
    key = KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(fields.bytes()));
    publicKey = fields.bytes();
  }

  /** Makes the root at its first use. A damaged one is never replaced. */
  public static Root open(Shelf state) throws IOException {
    byte[] stored = state.read(FILE);
    byte[] bytes = stored != null ? stored : state.create(FILE, fresh());
    FileRoot root;
    try {
      root = parse(bytes);
    } catch (IOException | GeneralSecurityException e) {
      throw state.damaged(FILE, e);
    }
    state.publish(PUBLIC_KEY, root.publicKey);
    return root;
  }

  private static FileRoot parse(byte[] bytes) throws IOException, GeneralSecurityException {
    PacketReader file = new PacketReader(bytes);
    file.header(HEADER);
    byte[] fields = file.bytes();
    if (!MessageDigest.isEqual(Crypto.sha256(fields), file.bytes())) {
      throw new IOException("its checksum is wrong");
    }
    return new FileRoot(new PacketReader(fields));
  }

  /** Makes a shared root that of a state folder, unless that has another. */
  public static void adopt(Path file, StateFolder state) throws IOException {
    byte[] bytes;
    try (InputStream in = new FileInputStream(file.toFile())) {
      bytes = in.readNBytes(Secrets.MAX_BYTES);
    }
    try {
      parse(bytes);
    } catch (IOException | GeneralSecurityException e) {
      throw new IOException(file + " is no root key. Make one with cleave keygen --platform.", e);
    }
    if (!MessageDigest.isEqual(bytes, state.create(FILE, bytes))) {
      throw new IOException(
          state.resolve(FILE)
              + " is another root key than "
              + file
              + ". Name an empty state folder with --state or CLEAVE_STATE.");
    }
  }

  private static byte[] fresh() {
    return fresh(Crypto.newKeyPair());
  }

  /** The contents of a new root's file. The keys sign its evidence. */
  public static byte[] fresh(KeyPair keys) {
    byte[] fields =
        new Packet()
            .bytes(Crypto.random(SECRET_BYTES))
            .bytes(keys.getPrivate().getEncoded())
            .bytes(keys.getPublic().getEncoded())
            .toBytes();
    return new Packet().header(HEADER).bytes(fields).bytes(Crypto.sha256(fields)).toBytes();
  }

  @Override
  public byte[] secret(Sealing binding) {
    return secret;
  }

  @Override
  public byte[] vouchFor(byte[] claims) {
    return new Packet()
        .header(EVIDENCE_HEADER)
        .text("software")
        .bytes(claims)
        .bytes(publicKey)
        .bytes(Crypto.sign(key, claims))
        .toBytes();
  }
}
