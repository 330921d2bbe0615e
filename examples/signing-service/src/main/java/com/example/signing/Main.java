package com.example.signing;

import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/**
 * Serves on the loopback address. The argument is the port: 8080 by default, and 0 for any free
 * one.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args)
      throws GeneralSecurityException, IOException, LifecycleException {
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(Files.createTempDirectory("signing-service").toString());
    tomcat.setPort(args.length > 0 ? Integer.parseInt(args[0]) : 8080);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Context context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "signing", new SigningServlet(new Signer()));
    context.addServletMappingDecoded("/sign", "signing");
    context.addServletMappingDecoded("/key", "signing");
    tomcat.start();
    System.out.println("Listening on http://127.0.0.1:" + tomcat.getConnector().getLocalPort());
    tomcat.getServer().await();
  }
}
