#!/bin/sh
echo "$DATABASE" > /etc/shop-database
