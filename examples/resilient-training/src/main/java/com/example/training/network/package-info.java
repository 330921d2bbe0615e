/**
 * A convolutional network and its optimizer, as plain objects that a mirror can hold. Java fixes
 * the result of each float operation, so equal states lead to equal bits, compiled or interpreted.
 */
@NullMarked
package com.example.training.network;

import org.jspecify.annotations.NullMarked;
