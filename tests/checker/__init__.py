"""Aims tests/laws at a learner's code, and says what came of it. In reading order:

names        what a function or a parameter is, going by its name
source       takes the definitions from a submission, and runs nothing else
conventions  the ways in which a function might expect to be called
faults       what can come of a call, other than an answer
values       lists, arrays and frames, in and out
function     calls one function in one convention, as the laws need it
formulas     the right answers, and the tiny examples
trial        picks the convention
mistakes     the classic wrong formulas
diagnosis    turns a broken law into a fault that a learner can act on
stand_ins    right functions, to put in the place of wrong ones
verdicts     runs the laws on each function
worker, command, report    a process for each submission, and the output
own          pure_lr, as the laws call it
"""
