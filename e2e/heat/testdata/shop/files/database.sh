#!/bin/sh
echo "$PASSWORD" > /etc/shop-password
