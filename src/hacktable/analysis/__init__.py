"""Exact odds, forecasts, advice, simulation and tuning."""
