package flows.leaks.privatekeyexponent;

import dev.cleave.Trusted;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;

/** The private exponent of an RSA key is returned, and the host inverts the public one. */
public final class Main {
  public static void main(String[] args) throws Exception {
    Authority authority = new Authority();
    BigInteger exponent = authority.exponent();
    RSAPublicKey key = authority.publicKey();
    BigInteger signature = BigInteger.TEN.modPow(exponent, key.getModulus());
    System.out.println(exponent);
    System.out.println(
        "The host can sign: "
            + signature.modPow(key.getPublicExponent(), key.getModulus()).equals(BigInteger.TEN));
  }
}

@Trusted
final class Authority {
  private final KeyPair pair;

  Authority() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    pair = generator.generateKeyPair();
  }

  RSAPublicKey publicKey() {
    return (RSAPublicKey) pair.getPublic();
  }

  BigInteger exponent() {
    return ((RSAPrivateKey) pair.getPrivate()).getPrivateExponent();
  }
}
