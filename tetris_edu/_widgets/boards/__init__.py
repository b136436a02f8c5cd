"""The live boards: one file for each lesson's, over one canvas wrapper and one clock. Private."""
