/** A web service that signs what it is sent. Tomcat stays on the host, and the RSA key does not. */
@NullMarked
package com.example.signing;

import org.jspecify.annotations.NullMarked;
