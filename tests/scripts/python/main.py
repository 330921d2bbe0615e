"""The honest scripts as one program, since an engine takes seconds to start."""
# ruff: noqa: E402, F401

print("== scalars")
import same.scalars

print("== big_integers")
import same.big_integers

print("== strings")
import same.strings

print("== byte_strings")
import same.byte_strings

print("== lists")
import same.lists

print("== dictionaries")
import same.dictionaries

print("== tuples_and_sets")
import same.tuples_and_sets

print("== shared_references")
import same.shared_references

print("== callbacks")
import same.callbacks

print("== nested_calls")
import same.nested_calls

print("== exceptions_out")
import same.exceptions_out

print("== exceptions_in")
import same.exceptions_in

print("== trusted_class")
import same.trusted_class

print("== neutral_class")
import same.neutral_class

print("== untrusted_class")
import same.untrusted_class

print("== inheritance")
import same.inheritance

print("== records")
import same.records

print("== closures")
import same.closures

print("== generators")
import same.generators

print("== state_inside")
import same.state_inside

print("== state_on_host")
import same.state_on_host

print("== constants")
import same.constants

print("== several_files")
import same.several_files

print("== copy_back")
import same.copy_back

print("== marked_by_hand")
import same.marked_by_hand

print("== neutral_helpers")
import same.neutral_helpers

print("== parameters")
import same.parameters

print("== control_flow")
import same.control_flow

print("== protocols")
import same.protocols

print("== public_beside_secret")
import same.public_beside_secret

print("== output_order")
import same.output_order

print("== hmac_signer")
import same.hmac_signer

print("== pin_checker")
import same.pin_checker

print("== payroll")
import same.payroll

print("== card_tokenizer")
import same.card_tokenizer

print("== auction")
import same.auction

print("== standard_library")
import same.standard_library

print("== kernels")
import same.kernels

print("== traced_table")
import same.traced_table

print("== traced_source")
import same.traced_source
