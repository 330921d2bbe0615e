package com.example.signing;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Base64;

/**
 * {@code POST /sign} answers with the signature of the body, and {@code GET /key} with the public
 * key.
 */
final class SigningServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;
  private static final int MAX_DOCUMENT_BYTES = 1 << 20;

  private final transient Signer signer;

  SigningServlet(Signer signer) {
    this.signer = signer;
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    if (!request.getServletPath().equals("/sign")) {
      response.sendError(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
      return;
    }
    byte[] document = request.getInputStream().readNBytes(MAX_DOCUMENT_BYTES + 1);
    if (document.length > MAX_DOCUMENT_BYTES) {
      response.sendError(HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE);
      return;
    }
    try {
      response.setContentType("application/octet-stream");
      response.getOutputStream().write(signer.sign(document));
    } catch (GeneralSecurityException e) {
      throw new ServletException(e);
    }
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (!request.getServletPath().equals("/key")) {
      response.sendError(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
      return;
    }
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(signer.publicKey());
    response.setContentType("application/x-pem-file");
    response
        .getWriter()
        .print("-----BEGIN PUBLIC KEY-----\n" + body + "\n-----END PUBLIC KEY-----\n");
  }
}
